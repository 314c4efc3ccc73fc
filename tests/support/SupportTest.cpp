#include "harness/Project.h"

#include "graph/Condition.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Glob.h"
#include "support/Parallel.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

using namespace std::string_literals;

TEST(Text, DecodesEveryEncodingToUtf8) {
  for (const std::string& bytes : {"a\xC3\xA9"s,
                                   "\xEF\xBB\xBF"
                                   "a\xC3\xA9"s,
                                   "a\xE9"s,
                                   "\xFF\xFE"
                                   "a\0\xE9\0"s,
                                   "\xFE\xFF\0a\0\xE9"s, "a\0\xE9\0"s})
    EXPECT_EQ(decodeText(bytes), "a\xC3\xA9");
}

TEST(Text, SpellsOutControlCharacters) {
  EXPECT_EQ(printable("a\x1b[31m\n\xC2\x9B\xC3\xA9"), "a\\x1b[31m\\x0a\\x9b\xC3\xA9");
}

TEST(Text, SpellsOutWhatReordersTextOrBreaksXml) {
  EXPECT_EQ(printable("\xE2\x80\xA8\xE2\x81\xA9\xEF\xBF\xBF\xF0\x9F\x98\x80"),
            "\\u2028\\u2069\\uffff\xF0\x9F\x98\x80");
}

TEST(Text, ShortensBetweenCharacters) {
  EXPECT_EQ(shortened("a\xC3\xA9", 3), "a\xC3\xA9");
  EXPECT_EQ(shortened("a\xC3\xA9", 2), "a...");
}

TEST(Glob, StarStaysInAFolderAndDoubleStarCrosses) {
  EXPECT_TRUE(matchesPath("src/*.h", "src/a.h"));
  EXPECT_FALSE(matchesPath("src/*.h", "src/x/a.h"));
  EXPECT_TRUE(matchesPath("**/test/**", "test/a.h"));
  EXPECT_TRUE(matchesPath("**/test/**", "a/b/test/c/d.h"));
  EXPECT_FALSE(matchesPath("**/test/**", "a/tests/d.h"));
  EXPECT_TRUE(matchesPath("src/cl", "src/cl/a.h"));
  EXPECT_FALSE(matchesPath("src/cl", "src/clang/a.h"));
}

TEST(Path, RemovesDotsAsText) {
  EXPECT_EQ(withoutDots("/a/./b/../../../c"), "/c");
  EXPECT_EQ(withoutDots("../a//b/.."), "../a");
}

TEST(ConditionText, BracketsOnlyWhereNeeded) {
  EXPECT_EQ(allOf({"A || B", "", "defined(C)", "1", "defined(C)"}), "(A || B) && defined(C)");
  EXPECT_EQ(negated("!defined(A)"), "defined(A)");
  EXPECT_EQ(negated("!A && B"), "!(!A && B)");
}

TEST(Files, ReplacesThroughASymlinkAndLeavesNothingElse) {
  const Project project(Files{{"100%/real", "old"}});
  project.shell("ln -s 100%/real link");
  writeAtomically("link", "new");
  EXPECT_EQ(project.read("100%/real"), "new");
  EXPECT_THAT(listFolder("100%"), SizeIs(1));
  EXPECT_THROW(writeAtomically("absent/file", "x"), InputError);
}

TEST(Workers, RethrowsTheFailureOfTheLowestTask) {
  const auto failFromTen = [](size_t index, unsigned) {
    if (index >= 10)
      fail("", "{}", index);
  };
  EXPECT_THAT([&] { Workers{4}.run("", 100, failFromTen); },
              testing::ThrowsMessage<InputError>(testing::StrEq("10")));
}

} // namespace
} // namespace incmap::test
