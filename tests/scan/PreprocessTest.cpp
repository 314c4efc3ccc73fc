// The fast path against full preprocessing: Project::edges fails the test where they differ.
#include "harness/Project.h"

#include <fmt/format.h>

#include <random>

namespace incmap::test {
namespace {

struct Snippet {
  const char* name;
  const char* text; // Of a.cpp. The right edges lead to yes.h alone.
  bool isFast;      // Without full preprocessing.
  const char* flags = "";

  friend std::ostream& operator<<(std::ostream& stream, const Snippet& snippet) {
    return stream << snippet.name;
  }
};

class AwkwardInput : public testing::TestWithParam<Snippet> {};

TEST_P(AwkwardInput, GivesTheCompilersEdge) {
  const Project project({{"a.cpp", GetParam().text}, {"yes.h", ""}, {"no.h", ""}});
  project.commands({fmt::format("clang++ -I. {} -c a.cpp", GetParam().flags)});
  Rows edges = project.edges();
  std::erase_if(edges,
                [](const std::string& edge) { return edge.find(" /") != std::string::npos; });
  EXPECT_THAT(edges, ElementsAre(testing::EndsWith(" yes.h")));
  EXPECT_THAT(project.run("graph --no-cache --stats").err,
              HasSubstr(GetParam().isFast ? "1 replayed" : "1 preprocessed"));
}

#define CHOOSE "\n#include \"yes.h\"\n#else\n#include \"no.h\"\n#endif\n"

INSTANTIATE_TEST_SUITE_P(
    Scan, AwkwardInput,
    testing::Values(
        Snippet{"Digraph", "%:include \"yes.h\"\n", true},
        Snippet{"Trigraph",
                "?"
                "?=include \"yes.h\"\n",
                false, "-std=c++14"},
        Snippet{"Splices", "#inc\\\nlude \\\n \"yes.h\"\n", true},
        Snippet{"Comments", "/* \n#include \"no.h\" */ # /**/ include /**/ <yes.h> // x\n", true},
        Snippet{"ByteOrderMarkAndCrlf", "\xEF\xBB\xBF#if 1\r\n#include \"yes.h\"\r\n#endif\r\n",
                true},
        Snippet{"RawString", "auto s = R\"(\n#include \"no.h\"\n)\";\n#include \"yes.h\"\n", true},
        Snippet{"NoRawStringsInOldCpp", "R\"(\"\n#include \"yes.h\"\n// )\"\n", false,
                "-std=c++98"},
        Snippet{"DigitSeparator", "int i = 1'0; /*\n#include \"no.h\"\n*/\n#include \"yes.h\"\n",
                true},
        Snippet{"Computed", "#define S(x) #x\n#define H(x) S(x.h)\n#include H(yes)\n", true},
        Snippet{"PastedName", "#define CAT(a, b) a##b\n#define ON_2 1\n#if CAT(ON_, 2)" CHOOSE,
                true},
        Snippet{"IncludeLevel", "#if __INCLUDE_LEVEL__ == 0" CHOOSE, true},
        Snippet{"ParameterNamedOnce", "#define WARN(once) (once)\n#if WARN(1)" CHOOSE, true},
        Snippet{"VariableNamedOnce",
                "#define RUN(f) call_once(once, f)\nvoid g() { call_once(once, h(\"once\")); }\n"
                "auto s = \"once\";\n#if 1" CHOOSE,
                true},
        Snippet{"OnceForAMacro", "#define P(x) _Pragma(#x)\nP(once)\n#undef P\n#if 1" CHOOSE,
                false},
        Snippet{"OnceForALaterMacro",
                "#define O P(once)\n#define P(x) _Pragma(#x)\nO\n#if 1" CHOOSE, false},
        Snippet{"OnceDeepInAMacroCall", "#define M(x)\nM(f((once)))\n#if 1" CHOOSE, false},
        Snippet{"OnceForAParameter", "#define O(a, /**/ p) p(once)\n#if 1" CHOOSE, false},
        Snippet{"OnceForAPastedName", "#define O(a) a##P(once)\n#if 1" CHOOSE, false},
        Snippet{"OnceAsAString", "_Pragma(\"once\")\n#if 1" CHOOSE, false},
        Snippet{"OnceAsAMacro", "#define O \"once\"\n#if 1" CHOOSE, false},
        Snippet{"SystemMacro", "#include <limits.h>\n#if INT_MAX > 40000" CHOOSE, true},
        Snippet{"PastedSystemMacro",
                "#include <limits.h>\n#define M(t) t##_MAX\n#if M(INT) > 40000" CHOOSE, true},
        Snippet{"HasInclude",
                "#define H(x) __has_include(x)\n#if !H(<gone.h>) && H(\"no.h\")" CHOOSE, true},
        Snippet{"HasBuiltin",
                "#if __has_builtin(__builtin_expect) && __has_cpp_attribute(nodiscard)" CHOOSE,
                true},
        Snippet{"Elifdef", "#define A\n#if 0\n#elifdef A" CHOOSE, true},
        Snippet{"PushMacro",
                "#define A\n#pragma push_macro(\"A\")\n#undef A\n#pragma pop_macro(\"A\")\n#ifdef "
                "A" CHOOSE,
                true},
        Snippet{"PragmaOperator",
                "#define P(x) _Pragma(#x)\n#define A\nP(push_macro(\"A\"))\n#undef "
                "A\nP(pop_macro(\"A\"))\n#ifdef A" CHOOSE,
                false},
        Snippet{"Counter", "int i = __COUNTER__;\n#if __COUNTER__ == 1" CHOOSE, false},
        Snippet{"CounterForAMacroThatNoDirectiveUses",
                "#if __COUNTER__ + 1 == __COUNTER__\n#define ID __COUNTER__\n#else\n"
                "#define ID __LINE__\n#endif\nint i = ID;\n#if 1" CHOOSE,
                true},
        Snippet{"CounterForAMacroThatIsTested",
                "#if __COUNTER__ == 7\n#define ON\n#endif\n#ifndef ON" CHOOSE, false},
        Snippet{"CounterForAMacroBehindAnother",
                "#define A B\n#define B 1\n#if A\n#endif\n#if __COUNTER__ == 7\n#undef B\n#endif\n"
                "#if A" CHOOSE,
                false},
        Snippet{"CounterForAHeaderName",
                "#if __COUNTER__ == 7\n#define H \"no.h\"\n#else\n#define H \"yes.h\"\n#endif\n"
                "#include H\n",
                false},
        Snippet{"Line", "#line 100\n#if __LINE__ == 100" CHOOSE, false},
        Snippet{"UndefinedCall", "#if F(3)\n#include \"no.h\"\n#else\n#include \"yes.h\"\n#endif\n",
                true},
        Snippet{"Import", "#import \"yes.h\"\n", false}),
    testing::PrintToStringParamName());

TEST(Scan, GuardedHeadersStillGetTheirSecondEdge) {
  const Project project({{"a.cpp", "#include \"g.h\"\n#include \"h.h\"\n#include \"z.h\"\n"},
                         {"g.h", "#include \"h.h\"\n"},
                         {"h.h", "#pragma once\n"},
                         {"z.h", "#ifndef Z\n#define Z\n#include \"z.h\"\n#endif\n"}});
  project.commands({"g++ -c a.cpp"});
  EXPECT_THAT(project.edges(),
              ElementsAre("a.cpp:1 g.h", "a.cpp:2 h.h", "a.cpp:3 z.h", "g.h:1 h.h", "z.h:3 z.h"));
}

TEST(Scan, ListsEveryDirectiveWithItsCondition) {
  const Project project(
      {{"a.cpp", "#include \"h.h\"\n"},
       {"h.h", "#ifndef H\n#define H\n#if A || B\n#include <x>\n#elif C\n#ifdef D\n"
               "#include <y>\n#endif\n#else\n#include <z>\n#endif\n#endif\n"}});
  project.commands({"g++ -c a.cpp"});
  EXPECT_THAT(project.json("graph").rows("edges", "spelling target compiled condition"),
              ElementsAre("h.h h.h true null", "x null false A || B",
                          "y null false !(A || B) && C && defined(D)",
                          "z null true !(A || B) && !C"));
}

TEST(Scan, FollowsIncludeNextAndSystemHeadersBackIntoTheProject) {
  const Project project({{"a.cpp", "#include <w.h>\n"},
                         {"first/w.h", "#include_next <w.h>\n"},
                         {"../system/w.h", "#include <back.h>\n"},
                         {"first/back.h", "#include \"end.h\"\n"},
                         {"first/end.h", ""}});
  project.commands({"g++ -Ifirst -isystem ../system -c a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:1 first/w.h", "first/back.h:1 first/end.h",
                                           "first/w.h:1 " + project.scratch + "/system/w.h"));
  EXPECT_THAT(project.json("why a.cpp end.h").rows("chains.0.chain", "spelling"),
              ElementsAre("w.h", "w.h", "back.h", "end.h"));
}

TEST(Scan, MissingHeadersAreOneWarningAndNoFailure) {
  const Project project(
      {{"a.cpp", "#include \"gen.pb.h\"\n#include <absent.h>\n#include \"h.h\"\n"}, {"h.h", ""}});
  project.commands({"g++ -c a.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:1 null", "a.cpp:2 null", "a.cpp:3 h.h"));
  const Result result = project.json("graph");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.rows("diagnostics", "severity details"),
              ElementsAre("warning [absent.h,gen.pb.h]"));
}

TEST(Scan, ReportsErrorDirectivesAndNamesThatDoNotExpand) {
  const Project project(Files{{"a.cpp", "#error wrong setup\n#include UNDEFINED\n"}});
  project.commands({"g++ -c a.cpp"});
  EXPECT_THAT(project.edges(), IsEmpty());
  const Result result = project.json("graph");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.rows("diagnostics", "line message"),
              UnorderedElementsAre(StartsWith("1 the build reaches #error wrong setup"),
                                   AllOf(StartsWith("2 "), HasSubstr("UNDEFINED"))));
}

TEST(Scan, AnAnswerIsNotReusedWhereAMacroDiffers) {
  const std::string test = "#if S == 2\n#include \"h.h\"\n#endif\n";
  const Project project({{"a.cpp", "#define S 2\n" + test}, {"b.cpp", test}, {"h.h", ""}});
  project.commands({"g++ -c a.cpp", "g++ -c b.cpp"});
  EXPECT_THAT(project.edges("-j1"), ElementsAre("a.cpp:3 h.h"));
}

std::string randomText(std::mt19937& random, unsigned headers, unsigned depth) {
  const auto below = [&](unsigned end) { return static_cast<unsigned>(random() % end); };
  std::string text;
  for (unsigned count = below(5) + 1; count > 0; --count) {
    const unsigned macro = below(4);
    const unsigned header = below(headers + 1); // The last one does not exist.
    const std::vector<std::string> tests{
        fmt::format("#ifdef M{}", macro), fmt::format("#if CAT(M, {}) > 1", macro),
        fmt::format("#if M{} == M{}", macro, below(4)),
        fmt::format("#if __has_include(\"h{}.h\") && !M{}", header, macro)};
    const std::vector<std::string> lines{fmt::format("#include \"h{}.h\"", header),
                                         fmt::format("#include <h{}.h>", header),
                                         fmt::format("#include NAME(h{})", header),
                                         fmt::format("#undef M{}", macro),
                                         fmt::format("#define M{} {}", macro, below(3)),
                                         fmt::format("#define M{} M{}", macro, below(4))};
    if (depth > 0 && below(3) == 0)
      text += fmt::format("{}\n{}#else\n{}#endif\n", tests[below(4)],
                          randomText(random, headers, depth - 1),
                          randomText(random, headers, depth - 1));
    else
      text += lines[below(6)] + "\n";
  }
  return text;
}

TEST(Scan, RandomProjectsGiveTheSameEdgesFastAndInFull) {
  constexpr unsigned headers = 8;
  size_t edges = 0;
  for (unsigned seed = 0; seed < 25; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const Project project(
        Files{{"pre.h", "#define CAT(a, b) a##b\n#define STR(x) #x\n#define NAME(x) STR(x.h)\n"}});
    for (unsigned header = 0; header < headers; ++header) {
      for (const char* folder : {"one", header % 2 == 0 ? "two" : "../system"}) {
        const std::string body = randomText(random, headers, 2);
        project.write(fmt::format("{}/h{}.h", folder, header),
                      random() % 2 == 0
                          ? "#pragma once\n" + body
                          : fmt::format("#ifndef G{0}\n#define G{0}\n{1}#endif\n", header, body));
      }
    }
    Rows commands;
    for (unsigned unit = 0; unit < 6; ++unit) {
      project.write(fmt::format("u{}.cpp", unit), randomText(random, headers, 2));
      commands.push_back(fmt::format("g++ -include pre.h -DM{}=2 {} -isystem ../system -c u{}.cpp",
                                     unit % 4,
                                     unit % 2 == 0 ? "-Ione -Itwo" : "-Itwo -idirafter one", unit));
    }
    project.commands(commands);
    edges += project.edges().size();
    EXPECT_THAT(project.run("graph --no-cache --stats").err, HasSubstr("6 replayed"));
  }
  EXPECT_GT(edges, 500U);
}

TEST(FastScan, TheIncludeLevelDiffersWithTheWayIn) {
  const Project project({{"a.cpp", "#include \"level.h\"\n"},
                         {"b.cpp", "#include \"a.cpp\"\n"},
                         {"level.h", "#if __INCLUDE_LEVEL__ > 1" CHOOSE},
                         {"yes.h", ""},
                         {"no.h", ""}});
  project.commands({"g++ -c a.cpp", "g++ -c b.cpp"});
  EXPECT_THAT(project.edges(), testing::IsSupersetOf({"level.h:2 yes.h", "level.h:4 no.h"}));
  EXPECT_THAT(project.run("graph --no-cache --stats").err, HasSubstr("2 replayed"));
}

TEST(FastScan, StatsNameTheLineThatSendsUnitsDownTheSlowPath) {
  const Project project({{"a.cpp", "#include \"odd.h\"\n"},
                         {"b.cpp", "#include \"odd.h\"\n"},
                         {"c.cpp", ""},
                         {"odd.h", "\n#if __COUNTER__\n#endif\n"}});
  project.commands({"g++ -c a.cpp", "g++ -c b.cpp", "g++ -c c.cpp"});
  EXPECT_THAT(project.run("graph --no-cache --stats").err,
              AllOf(HasSubstr("1 replayed, 2 preprocessed"),
                    HasSubstr("odd.h:2: 2 units preprocessed for")));
}

TEST(FastScan, CommandsThatDifferOnlyInMacrosAndFoldersKeepTheirOwn) {
  const std::string text = "#if PICK == 2\n#include <two.h>\n#endif\n#include <h.h>\n";
  const Project project({{"a.cpp", text},
                         {"b.cpp", text},
                         {"c.cpp", text},
                         {"x/h.h", ""},
                         {"y/h.h", ""},
                         {"y/two.h", ""}});
  project.commands({"g++ -DPICK=1 -Ix -Iy -c a.cpp", "g++ -DPICK=2 -Iy -Ix -c b.cpp",
                    "g++ -DPICK=2 -UPICK -Iabsent -Iy -isystem y -Ix -c c.cpp"});
  EXPECT_THAT(project.edges(), UnorderedElementsAre("a.cpp:4 x/h.h", "b.cpp:2 y/two.h",
                                                    "b.cpp:4 y/h.h", "c.cpp:4 x/h.h"));
}

} // namespace
} // namespace incmap::test
