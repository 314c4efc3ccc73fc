// What a file seems to declare and to use, by the shape of its tokens alone.
#include "cut/unseen/Vocabulary.h"
#include "harness/Result.h"

#include "support/Text.h"

namespace incmap::test {
namespace {

Rows declaredIn(const std::string& text) {
  constexpr std::array sorts{"forward", "plain", "function", "class", "operand", "member"};
  StringPool strings;
  Rows rows;
  for (const Declared& each : readVocabulary(text, strings).declared)
    rows.push_back(fmt::format("{} {}", sorts[static_cast<size_t>(each.sort)], each.name.text()));
  return rows;
}

TEST(Vocabulary, TellsWhatIsDeclaredFromWhatIsUsed) {
  EXPECT_THAT(declaredIn("extern Used a, *b = other; Used f(Used p) { Used local; }"),
              ElementsAre("plain a", "plain b", "function f"));
  EXPECT_THAT(declaredIn("typedef int (*Hook)(int p);\n#define M(x) x\nusing A = Map<K, V, W>;"),
              ElementsAre("plain Hook", "plain M", "plain A"));
  EXPECT_THAT(declaredIn("extern \"C\" { enum { one = base, two }; }"),
              ElementsAre("plain one", "plain two"));
  EXPECT_THAT(
      declaredIn("namespace n { template <class T> class API C final : public B<T> { int m; }; }"),
      testing::IsSupersetOf({"forward n", "class C", "member m"}));
  EXPECT_THAT(declaredIn("struct S *get(void) { int local; }"),
              ElementsAre("forward S", "function get"));
}

TEST(Vocabulary, ASpecialisationIsUsedWithoutItsNameUnlessItsClassTemplateIsHereToo) {
  const std::string primary = "template <class T> struct Print {};";
  const std::string special = "template <> struct Print<Shape> {};";
  const auto hasOperand = testing::Contains("operand Shape");
  EXPECT_THAT(declaredIn(primary + special), testing::Not(hasOperand));
  EXPECT_THAT(declaredIn(special), hasOperand);
  EXPECT_THAT(declaredIn("template <class T> struct Print;" + special), hasOperand);
  EXPECT_THAT(declaredIn(primary + "namespace other {" + special + "}"), hasOperand);
  EXPECT_THAT(declaredIn(primary + "template <> Print<int> make<Shape>();"), hasOperand);
}

TEST(Vocabulary, FollowsBracesThatEachBranchOpens) {
  EXPECT_THAT(declaredIn("#if A\nint f(int) {\n#else\nint f(long) {\n#endif\n}\nint after;"),
              ElementsAre("function f", "function f", "plain after"));
}

TEST(Vocabulary, LeavesOutAMacrosParametersAndPastedNames) {
  StringPool strings;
  Rows mentioned;
  for (const Mention& each :
       readVocabulary("#define M(x) used(x, pre_##x) // comment\n", strings).mentions)
    mentioned.push_back(each.name.str());
  EXPECT_THAT(mentioned, ElementsAre("used"));
}

} // namespace
} // namespace incmap::test
