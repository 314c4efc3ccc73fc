#include "harness/Result.h"
#include "source/HeaderGuard.h"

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
    EXPECT_EQ(headerGuardOf(lexFile(text, strings)).branch != nullptr, isGuarded) << text;
  }
}

TEST(HeaderGuard, AmidOtherIncludesIsKnownByTheNameOfItsFile) {
  StringPool strings;
  const LexedFile lexed = lexFile(
      "#include <a.h>\n#ifndef X_SHARED\n#define X_SHARED\n#include <b.h>\n#endif\n", strings);
  EXPECT_EQ(headerGuardOf(lexed, "inc/shared.h").branch, &lexed.directives[1]);
  EXPECT_EQ(includesOf(lexed, "inc/shared.h").back().condition.text(), "");
  EXPECT_EQ(includesOf(lexed, "inc/other.h").back().condition.text(), "!defined(X_SHARED)");
}

TEST(HeaderGuard, IsNotSureWhereItCouldBeADefault) {
  StringPool strings;
  const std::string fallback = "#ifndef LEVEL\n#define LEVEL 2\n#endif\n";
  EXPECT_FALSE(headerGuardOf(lexFile(fallback, strings), "config.h").isSure);
  const LexedFile both =
      lexFile(fallback + "#ifndef CONFIG_H\n#define CONFIG_H\n#endif\n", strings);
  EXPECT_EQ(headerGuardOf(both, "config.h").branch, &both.directives[3]);
}

TEST(Blocks, HoldEachBranchSoFarAndSurviveAStrayEndif) {
  StringPool strings;
  Rows rows;
  forEachDirective(lexFile("#endif\n#if A\n#else\n#if B\n#endif\n#endif\n#undef C\n", strings),
                   [&](const Directive&, std::span<const Block> open) {
                     rows.emplace_back();
                     for (const Block& block : open)
                       rows.back() += std::to_string(block.size());
                   });
  EXPECT_THAT(rows, ElementsAre("", "1", "2", "21", "22", "3", ""));
}

TEST(MacrosNamedIn, LeavesOutNumbersOperatorsAndFeatures) {
  EXPECT_THAT(macrosNamedIn("defined(A) and B_2 > 1UL || __has_feature(x) || __has_include(<c.h>)"),
              ElementsAre("A", "B_2", "__has_feature", "__has_include"));
  EXPECT_THAT(macrosNamedIn("defined(__has_include) && __has_include(NAME)"),
              ElementsAre("__has_include", "__has_include", "NAME"));
}

TEST(IncludeConditions, LaterBranchesNegateTheEarlierOnes) {
  StringPool strings;
  const LexedFile lexed =
      lexFile("#if A and B\n#include <1>\n#elif 0\n#include <2>\n#else\n#include <3>\n#endif\n"
              "#include <4>\n",
              strings);
  Rows rows;
  for (const GuardedInclude& each : includesOf(lexed, "a.h"))
    rows.push_back(each.condition.text() + (each.disabled ? " (disabled)" : ""));
  EXPECT_THAT(rows, ElementsAre("A and B", "!(A and B) && 0 (disabled)", "!(A and B)", ""));
}

TEST(IncludeConditions, IgnoreWhatFollowsAnElse) {
  const std::string text = "#ifdef A\n#else 0\n#include <a>\n#endif\n";
  StringPool strings;
  const LexedFile lexed = lexFile(text, strings);
  const std::vector<GuardedInclude> includes = includesOf(lexed, "a.h");
  ASSERT_EQ(includes.size(), 1U);
  EXPECT_EQ(includes.front().condition.text(), "!defined(A)");
  EXPECT_FALSE(includes.front().disabled);
}

} // namespace
} // namespace incmap::test
