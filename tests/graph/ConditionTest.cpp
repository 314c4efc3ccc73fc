#include "harness/Result.h"

#include "graph/Condition.h"

namespace incmap::test {
namespace {

/// In prefix form, with each leaf in brackets.
std::string shapeOf(const Condition& condition) {
  constexpr std::array names{"true", "false", "defined", "macro", "leaf", "not", "all", "any"};
  std::string inside =
      condition.kind() == Condition::Kind::Expression ? condition.text() : condition.name();
  for (const Condition& operand : condition.operands())
    inside += (inside.empty() ? "" : " ") + shapeOf(operand);
  return names[static_cast<size_t>(condition.kind())] + ("[" + inside + "]");
}

TEST(Condition, ParsesTheLogicalOperatorsAndNothingBelow) {
  for (const auto& [text, shape] : std::map<std::string, std::string>{
           {"defined A || B && !defined(C)", "any[defined[A] all[macro[B] not[defined[C]]]]"},
           {"(A or B) and not C", "all[any[macro[A] macro[B]] not[macro[C]]]"},
           {"!A == 1", "leaf[!A == 1]"},
           {"A ? B || C : D", "leaf[A ? B || C : D]"},
           {"F(A || B) && X == '|'", "all[leaf[F(A || B)] leaf[X == '|']]"},
           {"((0))", "false[]"},
           {"A &&", "leaf[A &&]"},
           {"(A || B", "leaf[(A || B]"}}) {
    EXPECT_EQ(shapeOf(Condition::parse(text)), shape);
    EXPECT_EQ(Condition::parse(text).text(), text);
  }
}

TEST(Condition, NegatesAllOfItself) {
  for (const auto& [text, negation] :
       std::map<std::string, std::string>{{"A", "!A"},
                                          {"!defined(A)", "defined(A)"},
                                          {"not A", "A"},
                                          {"(A || B)", "!(A || B)"},
                                          {"!A && B", "!(!A && B)"},
                                          {"A and B", "!(A and B)"},
                                          {"A not_eq 2", "!(A not_eq 2)"}})
    EXPECT_EQ(Condition::parse(text).negated().text(), negation);
}

TEST(Condition, JoinsWithoutRepeatsAndWithParenthesesWhereNeeded) {
  std::vector<Condition> parts;
  for (const char* text : {"A || B", "", "defined(C)", "!0", "defined(C)", "D or E"})
    parts.push_back(Condition::parse(text));
  const Condition all = Condition::allOf(parts);
  EXPECT_EQ(all.text(), "(A || B) && defined(C) && (D or E)");
  EXPECT_EQ(shapeOf(Condition::parse(all.text())), shapeOf(all));
  EXPECT_TRUE(Condition::allOf(std::span(parts).subspan(1, 1)).empty());
}

TEST(Condition, DeepNestingEndsInALeaf) {
  const std::string text = std::string(100'000, '(') + "0" + std::string(100'000, ')');
  EXPECT_EQ(Condition::parse(text).kind(), Condition::Kind::Expression);
}

} // namespace
} // namespace incmap::test
