#include "source/Expansion.h"
#include "harness/Result.h"
#include "latent/Implications.h"

namespace incmap::test {
namespace {

class KnownMacros : public MacroCase {
public:
  explicit KnownMacros(const Rows& definitions) {
    for (const std::string& text : definitions)
      definitions_.emplace(text.substr(0, text.find_first_of(" (")), parseDefinition(text));
  }

  MacroMeaning meaningOf(const std::string& name) override {
    const auto known = definitions_.find(name);
    return known != definitions_.end() ? MacroMeaning{&known->second} : MacroMeaning{};
  }
  std::string textOf(const ExpandedToken& /*open*/) override { return ""; }

private:
  std::map<std::string, MacroDefinition> definitions_;
};

Rows expansionOf(const std::string& text, const Rows& definitions) {
  KnownMacros macros(definitions);
  const auto tokens = expandMacros(text, macros);
  if (!tokens)
    return {"malformed"};
  Rows texts;
  for (const ExpandedToken& token : *tokens)
    texts.emplace_back(token.text);
  return texts;
}

TEST(Expansion, FollowsTheRulesOfThePreprocessor) {
  EXPECT_EQ(expansionOf("A", {"A B + 1", "B 2"}), (Rows{"2", "+", "1"}));
  EXPECT_EQ(expansionOf("A", {"A B", "B A"}), Rows{"A"});
  EXPECT_EQ(expansionOf("F", {"F(x) x"}), Rows{"F"});
  EXPECT_EQ(expansionOf("CAT(V, 1)", {"CAT(a, b) a##b", "V 9", "V1 7"}), Rows{"7"});
  EXPECT_EQ(expansionOf("STR(V)", {"STR(x) #x", "V 9"}), Rows{"\"V\""});
  EXPECT_EQ(expansionOf("REST(1, 2, 3)", {"REST(a, ...) __VA_ARGS__"}), (Rows{"2", ",", "3"}));
  EXPECT_EQ(expansionOf("F(1", {"F(x) x"}), Rows{"malformed"});
}

TEST(Formulas, HaveTheArithmeticOfThePreprocessor) {
  Implications implications;
  const auto always = [&](const char* text) {
    return implications.implies({}, Condition::parse(text));
  };
  for (const char* text : {"2 + 3 * 4 == 14", "-1 > 0u", "(1 ? 2 : 3) == 2", "0x10 >> 2 == 4",
                           "-7 / 2 == -3", "N > 1 || N < 2", "N == 0 || defined(N)"})
    EXPECT_TRUE(always(text)) << text;
  for (const char* text : {"-1 > 0", "N > 1 || N < 1", "N + 1 > N", "F(1)"})
    EXPECT_FALSE(always(text)) << text;
}

} // namespace
} // namespace incmap::test
