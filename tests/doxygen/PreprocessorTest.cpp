// Which includes Doxygen takes. The tables hold the model and the real Doxygen to the same answers.
#include "doxygen/output/FilePage.h"
#include "harness/Model.h"
#include "harness/Project.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

const std::string choice = "\n#include <yes>\n#else\n#include <no>\n#endif\n";
const std::string defaultOfOne = "#ifndef USE\n#define USE 1\n#endif\n#if USE" + choice;

const Files headers{{"src/hidden_guard.h", "#ifndef HIDDEN\n#define HIDDEN\n#endif\n"},
                    {"src/real_guard.h", "#ifndef REAL\n#define REAL // A comment.\n#endif\n"},
                    {"src/next_guard.h", "#ifndef NEXT\n#define NEXT\n#endif\n"},
                    {"src/z_one.h", "#define N 3\n"},
                    {"src/a_two.h", "#define N 2\n"},
                    {"src/z_then_a.h", "#include \"z_one.h\"\n#include \"a_two.h\"\n"},
                    {"src/reads_on.h", "#ifdef ON\n#define GOT 2\n#endif\n"}};
const std::string settings =
    "PREDEFINED = TWO=2 \"SPACED = 2\" \"PASTE(x)=HAS_##x\" HAS_A\nENABLED_SECTIONS = shown\n";

/// The text of a header, and the last include that Doxygen lists for it.
const std::vector<std::pair<std::string, std::string>> examples{
    {defaultOfOne, "no"}, // It is taken for a guard.
    {"int plain;\n/* Plain. */\n" + defaultOfOne, "no"},
    {"#pragma once\n" + defaultOfOne, "yes"},
    {"void call(int);\n" + defaultOfOne, "yes"},
    {"#if 0\n#endif\n" + defaultOfOne, "yes"},
    {"#if 0\nvoid call(int);\n#else\n#endif\n" + defaultOfOne, "no"},
    {"namespace n {\n" + defaultOfOne + "}\n", "yes"},
    {"extern \"C\" {\n" + defaultOfOne + "}\n", "no"},
    {"#ifndef USE\n/** Doc. */\n#define USE 1\n#endif\n#if USE" + choice, "yes"},
    {"#ifndef USE\n#define USE 1 // Plain.\n#endif\n#if USE" + choice, "no"},
    {"#ifndef USE\n#define USE 1// Plain.\n#endif\n#if USE" + choice, "yes"},
    {"#include \"hidden_guard.h\"\n#include \"next_guard.h\"\n#ifdef HIDDEN" + choice, "no"},
    {"#include \"real_guard.h\"\n#ifdef REAL" + choice, "yes"},
    {"#include \"reads_on.h\"\n#define ON 2\nnamespace n {\n#include \"reads_on.h\"\n}\n#ifdef "
     "GOT" +
         choice,
     "yes"},
    // Two read these headers, and the third recalls them in the order of their paths.
    {"#include \"a_two.h\"\n#if N == 2" + choice, "yes"},
    {"#include \"z_then_a.h\"\n#if N == 3" + choice, "yes"},
    {"#include \"z_then_a.h\"\n#if N == 2" + choice, "yes"},
    {"#if true" + choice, "yes"},
    {"#if (true)" + choice, "no"},
    {"#define TRUTH true\n#if TRUTH" + choice, "no"},
    {"#if not defined(X)" + choice, "yes"},
    {"#if not(defined(X))" + choice, "no"},
    {"#if PASTE(A) && TWO == 2" + choice, "yes"},
    {"#if SPACED == 2" + choice, "no"},
    {"#if __has_include(<vector>)" + choice, "no"},
    {"#if 0\n#else if TWO == 3" + choice, "no"},
    {"#cmakedefine HAVE 2\n#ifdef HAVE" + choice, "yes"},
    {"#include <no>\n#/**/include <yes>\n", "yes"},
    {"#include <no>\n#import \"a.dll\"\n#import <b.tlb> no_namespace\n", "no"},
    {"#include <no>\n/** @cond shown to all */\n#include <yes>\n/** @endcond */\n", "yes"},
    {"#include <no>\n/** @cond (shown && !shown) */\n#include <yes>\n/** @endcond */\n", "no"},
};

std::string nameOfExample(size_t index) {
  return "e" + std::to_string(100 + index);
}

Files exampleFiles() {
  Files files = headers;
  for (size_t index = 0; index < examples.size(); ++index)
    files["src/" + nameOfExample(index) + ".h"] = examples[index].first;
  return files;
}

TEST(Preprocessor, TakesTheExpectedBranchWithoutDoubt) {
  const IncludeLists lists = modelOf(exampleFiles(), settings);
  for (size_t index = 0; index < examples.size(); ++index)
    EXPECT_EQ(listOf(lists, "src/" + nameOfExample(index) + ".h").back(), examples[index].second)
        << examples[index].first;
}

TEST(Preprocessor, TheRealDoxygenTakesThatBranchToo) {
  const Project project(exampleFiles());
  project.doxygen(settings + "HAVE_DOT = NO");
  for (size_t index = 0; index < examples.size(); ++index) {
    const std::string page = "html/" + nameOfExample(index) + "_8h.html";
    EXPECT_EQ(readFilePage(project.read(page), page).includes.back().spelling,
              examples[index].second)
        << examples[index].first;
  }
}

Rows listFor(const std::string& text, const std::string& more, DoxygenVersion version) {
  return listOf(modelOf({{"src/m.cpp", text}}, more, version), "src/m.cpp");
}

TEST(Preprocessor, ExpandOnlyPredefReachesConditionsSinceOneNineFive) {
  const std::string text = "#define ON 2\n#if ON && defined(ON)" + choice;
  const std::string only = "MACRO_EXPANSION = YES\nEXPAND_ONLY_PREDEF = YES\n";
  EXPECT_THAT(listFor(text, only, {1, 9, 4}), ElementsAre("yes"));
  EXPECT_THAT(listFor(text, only, {1, 9, 5}), ElementsAre("no"));
  EXPECT_THAT(listFor(text, only + "EXPAND_AS_DEFINED = ON", {1, 9, 5}), ElementsAre("yes"));
  EXPECT_THAT(listFor("#define ON 2\n#ifdef ON" + choice, only, {1, 9, 5}), ElementsAre("yes"));
  EXPECT_THAT(listFor("#define NAME <a.h>\n#include NAME\n", only, {1, 9, 4}), ElementsAre("a.h"));
  EXPECT_THAT(listFor("#define NAME <a.h>\n#include NAME\n", only, {1, 9, 5}), ElementsAre("NAME"));
}

TEST(Preprocessor, WhatAReleaseMisreadsIsInDoubt) {
  const std::string binary = "#define N 0b11\n#if N" + choice;
  EXPECT_THAT(listFor(binary, "", {1, 9, 1}), ElementsAre("yes?", "no?"));
  EXPECT_THAT(listFor(binary, "", {1, 9, 2}), ElementsAre("yes"));
  EXPECT_THAT(listFor("#if 1 < 0xffffffffffffffffULL" + choice, "", {}),
              ElementsAre("yes?", "no?"));
  const std::string separated = "#define N 1'000\n#include <a>\n// It's over.\n#include <b>\n";
  EXPECT_THAT(listFor(separated, "", {1, 14, 0}), ElementsAre("a?", "b"));
  EXPECT_THAT(listFor(separated, "", {1, 15, 0}), ElementsAre("a", "b"));
  EXPECT_THAT(listFor("#include <a>\nauto s = u8R\"(x)\";\n#include <b>\n", "", {}),
              ElementsAre("a", "b?"));
  EXPECT_THAT(listFor("#define C '\"' \"it's\"\nauto s = R\"(x)\";\n#include <b>\n", "", {}),
              ElementsAre("b"));
}

TEST(Preprocessor, APredefinedFunctionNeedsABodyBeforeOneNineTwo) {
  EXPECT_THAT(listFor("#ifdef F" + choice, "PREDEFINED = F(x)", {1, 9, 1}), ElementsAre("no"));
  EXPECT_THAT(listFor("#ifdef F" + choice, "PREDEFINED = F(x)", {1, 9, 2}), ElementsAre("yes"));
}

TEST(Preprocessor, DecodesByInputEncodingFirst) {
  const std::string text = "// \x95\x5c\n#include <a>\n";
  EXPECT_THAT(listFor(text, "", {}), IsEmpty());
  EXPECT_THAT(listFor(text, "INPUT_ENCODING = SHIFT_JIS", {}), ElementsAre("a"));
  EXPECT_THAT(listFor(text, "INPUT_FILE_ENCODING = *.cpp=SHIFT_JIS", {1, 9, 7}), ElementsAre("a"));
}

TEST(Preprocessor, AHeadersMacrosAreThoseOfItsFirstReading) {
  const Files files{{"src/a.cpp", "#define ON\n#include \"reads_on.h\"\n"},
                    {"src/reads_on.h", headers.at("src/reads_on.h")},
                    {"src/z.cpp", "#include \"reads_on.h\"\n#ifdef GOT" + choice}};
  EXPECT_THAT(listOf(modelOf(files), "src/z.cpp"), ElementsAre("reads_on.h", "yes"));
  EXPECT_THAT(listOf(modelOf(files, "INPUT = src/z.cpp src"), "src/z.cpp"),
              ElementsAre("reads_on.h", "no"));
}

TEST(Preprocessor, NewerReleasesMayRecallEitherOfTwoDefinitions) {
  Files files = headers;
  files["src/a.cpp"] = "#include \"a_two.h\"\n";
  files["src/b.cpp"] = "#include \"z_then_a.h\"\n";
  files["src/c.cpp"] = "#include \"z_then_a.h\"\n#if N == 2" + choice;
  files["src/d.cpp"] = "#include \"z_one.h\"\n#include \"a_two.h\"\n#if N == 2" + choice;
  EXPECT_THAT(listOf(modelOf(files, "", {1, 9, 7}), "src/c.cpp"), ElementsAre("z_then_a.h", "yes"));
  const IncludeLists newer = modelOf(files, "", {1, 13, 2});
  EXPECT_THAT(listOf(newer, "src/c.cpp"), ElementsAre("z_then_a.h", "yes?", "no?"));
  EXPECT_THAT(listOf(newer, "src/d.cpp"), ElementsAre("z_one.h", "a_two.h", "no"));
}

// outer.h finds self.h only as the one input of that name.
TEST(Preprocessor, AHeaderThatIncludesItselfIsNotRecalledThroughItsIncluder) {
  Files files{{"src/a.cpp", "#include \"outer.h\"\n"},
              {"src/b.cpp", "#include \"outer.h\"\n#ifdef GOT" + choice},
              {"src/outer.h", "#include \"self.h\"\n"},
              {"src/sub/self.h", "#pragma once\n#define GOT 2\n"}};
  EXPECT_THAT(listOf(modelOf(files, "", {1, 13, 2}), "src/b.cpp"), ElementsAre("outer.h", "yes"));
  files["src/sub/self.h"] += "#include \"self.h\"\n";
  EXPECT_THAT(listOf(modelOf(files, "", {1, 13, 2}), "src/b.cpp"), ElementsAre("outer.h", "no"));
}

TEST(Preprocessor, BracesReachNestedHeadersSinceOneThirteen) {
  const Files files{
      {"src/a.cpp",
       "#include \"reads_on.h\"\n#define ON 2\nnamespace n {\n#include \"outer.h\"\n}\n#ifdef GOT" +
           choice},
      {"src/outer.h", "#include \"reads_on.h\"\n"},
      {"src/reads_on.h", headers.at("src/reads_on.h")}};
  EXPECT_EQ(listOf(modelOf(files, "", {1, 9, 7}), "src/a.cpp").back(), "no");
  EXPECT_EQ(listOf(modelOf(files, "", {1, 13, 2}), "src/a.cpp").back(), "yes");
}

TEST(Preprocessor, ConditionsAfterAnAbsentGeneratedHeaderAreInDoubt) {
  Files files{{"src/base.h", "#include \"config.h\"\n"},
              {"src/m.cpp", "#include \"base.h\"\n#ifdef HAVE" + choice},
              {"src/n.cpp", "#ifdef HAVE" + choice}};
  EXPECT_THAT(listOf(modelOf(files), "src/m.cpp"), ElementsAre("base.h", "no"));
  files["src/config.h.in"] = "";
  EXPECT_THAT(listOf(modelOf(files), "src/m.cpp"), ElementsAre("base.h", "yes?", "no?"));
  EXPECT_THAT(listOf(modelOf(files), "src/n.cpp"), ElementsAre("no"));
}

TEST(Preprocessor, OneEightListsInTheOrderOfFirstMeeting) {
  const Files files{{"src/a.cpp", "#define ON\n#include \"h.h\"\n"},
                    {"src/h.h", "#ifndef ON\n#include <off>\n#else\n#include <on>\n#endif\n"}};
  EXPECT_THAT(listOf(modelOf(files, "", {1, 8, 17}), "src/h.h"), ElementsAre("on?", "off?"));
  EXPECT_THAT(listOf(modelOf(files, "", {1, 8, 20}), "src/h.h"), ElementsAre("off"));
}

TEST(Preprocessor, OneEightMayLoseAnIncludeThatAnOutsiderHadFirst) {
  const Files files{{"src/m.cpp", "#include <v.h>\n#include <map>\n#include <set>\n"},
                    {"vendor/v.h", "#include <map>\n"}};
  EXPECT_THAT(listOf(modelOf(files, "INCLUDE_PATH = vendor", {1, 8, 17}), "src/m.cpp"),
              ElementsAre("v.h", "map?", "set"));
}

} // namespace
} // namespace incmap::test
