#include "harness/Result.h"

#include "source/IncludeConditions.h"

namespace incmap::test {
namespace {

TEST(HeaderGuard, IsAnIfndefRoundAllIncludesThatDefinesItsMacro) {
  for (const auto& [text, isGuarded] : std::map<std::string, bool>{
           {"#ifndef A\n#define A\n#include <x>\n#endif\n", true},
           {"#if !defined ( A )\n#if B\n#endif\n#define A 1\n#endif\n", true},
           {"#ifndef A\n#define B\n#endif\n", false},
           {"#ifndef A\n#if B\n#define A\n#endif\n#endif\n", false},
           {"#ifndef A\n#define A\n#else\n#endif\n", false},
           {"#if !defined(A) && B\n#define A\n#endif\n", false},
           {"#include <y>\n#ifndef A\n#define A\n#include <x>\n#endif\n", false},
           {"#ifndef A\n#define A\n", false}}) {
    StringPool strings;
    EXPECT_EQ(headerGuardOf(lexFile(text, strings)).has_value(), isGuarded) << text;
  }
}

TEST(IncludeConditions, LaterBranchesNegateTheEarlierOnes) {
  StringPool strings;
  const LexedFile lexed =
      lexFile("#if A and B\n#include <1>\n#elif 0\n#include <2>\n#else\n#include <3>\n#endif\n"
              "#include <4>\n",
              strings);
  Rows rows;
  for (const GuardedInclude& each : includesOf(lexed))
    rows.push_back(each.condition.text() + (each.disabled ? " (disabled)" : ""));
  EXPECT_THAT(rows, ElementsAre("A and B", "!(A and B) && 0 (disabled)", "!(A and B)", ""));
}

TEST(IncludeConditions, IgnoreWhatFollowsAnElse) {
  const std::string text = "#ifdef A\n#else 0\n#include <a>\n#endif\n";
  StringPool strings;
  const LexedFile lexed = lexFile(text, strings);
  const std::vector<GuardedInclude> includes = includesOf(lexed);
  ASSERT_EQ(includes.size(), 1U);
  EXPECT_EQ(includes.front().condition.text(), "!defined(A)");
  EXPECT_FALSE(includes.front().disabled);
}

} // namespace
} // namespace incmap::test
