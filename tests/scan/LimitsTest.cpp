#include "harness/MemoryProject.h"
#include "harness/Project.h"

#include <fmt/format.h>

namespace incmap::test {
namespace {

void expectIncomplete(const Project& project, const std::string& cause) {
  project.commands({"g++ -c a.cpp"});
  for (const char* mode : {"", "--full-preprocess"}) {
    const Result result = project.run(std::string("graph ") + mode);
    EXPECT_EQ(result.status, 3) << result;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int done = 0; done < times; ++done)
    all += text;
  return all;
}

std::string nestedCalls(int depth) {
  return repeated("D(", depth) + "a" + repeated(")", depth);
}

/// Each has two lines, which define a macro D that multiplies its argument.
const std::string byPasting = "#define P(x) x##x\n#define D(x) P(x)\n";
const std::string byQuoting = "#define Q(x) #x\n#define D(x) Q(x)\n";
const std::string byOption = "\n#define D(...) #__VA_OPT__(__VA_ARGS__ __VA_ARGS__)\n";
const std::string inOneStep = "\n#define D(x) " + repeated("x ", 300) + "\n";

TEST(Limits, AnIncludeCycleEnds) {
  expectIncomplete(Project(Files{{"a.cpp", "#include \"a.cpp\"\n#include \"a.cpp\"\n"}}),
                   "nested deeper than the limit of 200");
}

TEST(Limits, AFifoOrDeviceIsNotOpened) {
  const Project project(Files{{"a.cpp", "#include \"pipe.h\"\n"}});
  project.shell("mkfifo pipe.h");
  expectIncomplete(project, "pipe.h");
  project.write("a.cpp", "#include \"/dev/zero\"\n");
  expectIncomplete(project, "FIFO or a device");
}

TEST(Limits, ASymlinkLoopEnds) {
  const Project project(Files{{"a.cpp", "#include \"loop/h.h\"\n"}});
  project.shell("ln -s loop loop");
  expectIncomplete(project, "symlink loop");
}

TEST(Limits, AHugeHeaderIsRefusedUnread) {
  const Project project(Files{{"a.cpp", "#include \"h.h\"\n"}});
  project.shell("truncate -s 1G h.h");
  expectIncomplete(project, "over the limit of 256 MiB");
}

TEST(Limits, DeepConditionsAreRefused) {
  const Project project({{"a.cpp", "#include \"h.h\"\n"},
                         {"h.h", "#if " + std::string(100'000, '(') + "\n#endif\n"}});
  expectIncomplete(project, "over the limit of 4096 tokens");
  std::string nested;
  for (int depth = 0; depth < 600; ++depth)
    nested += "#if 1\n";
  project.write("h.h", nested);
  expectIncomplete(project, "nested deeper than the limit of 512");
}

TEST(Limits, MacrosThatDoubleEnd) {
  std::string text = "#define M0 1\n";
  for (int level = 1; level < 60; ++level)
    text += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
  expectIncomplete(Project(Files{{"a.cpp", text + "#if __LINE__\n#endif\nM59\n"}}),
                   "macro expansions");
}

TEST(Limits, MacrosThatMultiplyTheirArgumentEnd) {
  for (const std::string& macros : {byPasting, byQuoting, byOption, inOneStep,
                                    std::string("\n#define D(...) __VA_ARGS__, __VA_ARGS__\n")}) {
    const Project project(Files{{"a.cpp", macros + "#if " + nestedCalls(40) + "\n#endif\n"}});
    project.commands({"g++ -std=c++20 -c a.cpp"});
    const Result result = project.run("graph");
    EXPECT_EQ(result.status, 3) << result;
    EXPECT_THAT(result.err, AllOf(HasSubstr("a.cpp:3"), HasSubstr("over the limit of")));
  }
}

TEST(Limits, AMacroIsStoppedWhereverItIsCalled) {
  for (const char* use :
       {"#include {}\n", "#if __has_include({})\n#endif\n", "#if __LINE__\n#endif\n_Pragma({})\n",
        "#if __LINE__\n#endif\n{}\n", "#if __LINE__\n#endif\nD(\n#if {}\n#endif\n)\n"})
    expectIncomplete(
        Project(Files{{"a.cpp", byQuoting + fmt::format(fmt::runtime(use), nestedCalls(40))}}),
        "tokens");
}

TEST(Limits, OnlyWhatFollowsTheMacroInItsUnitIsLost) {
  const Project project({{"a.cpp", "#include \"before.h\"\n" + byQuoting + "#if " +
                                       nestedCalls(40) + "\n#else\n#include \"after.h\"\n#endif\n"},
                         {"b.cpp", "#include \"before.h\"\n"},
                         {"before.h", ""},
                         {"after.h", ""}});
  project.commands({"g++ -c a.cpp", "g++ -c b.cpp"});
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:1 before.h", "b.cpp:1 before.h"));
}

TEST(Limits, AnArgumentThatClangDoesNotExpandCostsNothing) {
  const std::string call = nestedCalls(40);
  const Project project(
      {{"a.cpp", byQuoting + "#define N(x)\n#define U(x, y, z, ...) #x N(y##_) __VA_OPT__(z)\nU(" +
                     call + ", " + call + " b, " + call + ")\n#include \"h.h\"\n"},
       {"h.h", ""}});
  project.commands({"g++ -std=c++20 -c a.cpp"});
  EXPECT_EQ(project.run("graph --full-preprocess").status, 0);
  EXPECT_THAT(project.edges(), ElementsAre("a.cpp:6 h.h"));
}

TEST(Limits, ALongHeaderNameIsNotPrinted) {
  for (const std::string& name : {nestedCalls(14), "<" + std::string(20'000, 'a') + ">"}) {
    const Project project(Files{{"a.cpp", byQuoting + "#include " + name + "\n"}});
    expectIncomplete(project, "over the limit of 4096 bytes");
    const Result result = project.json("graph");
    EXPECT_LT(result.out.size() + result.err.size(), 4096U);
  }
}

TEST(Limits, ALatentChainUnderSuchAMacroIsKept) {
  for (const std::string& macros : {byPasting, byQuoting, inOneStep}) {
    const MemoryProject project{
        {{".incmap.yaml", configWith()},
         {"a/a.cpp", ""},
         {"a/unused.h", macros + "#if " + nestedCalls(40) + "\n" + leakOfB + "#endif\n"},
         {"b/b.h", ""}},
        {"clang++ -I. -c a/a.cpp"}};
    EXPECT_THAT(project.run("check").out, HasSubstr("a/unused.h:4"));
  }
}

TEST(Limits, CutNamesAUnitWhoseCodeCallsSuchAMacro) {
  // Only the parser's system headers see __clang__, so the scan's view of the second is harmless.
  for (const char* condition : {"1", "defined __clang__"}) {
    const Project project({{"a.cpp", "#include \"h.h\"\n#include <system.h>\n"}, {"h.h", ""}});
    project.write("../system/system.h", fmt::format("{}#if {}\nauto text = {};\n#endif\n",
                                                    byQuoting, condition, nestedCalls(40)));
    project.commands({"g++ -isystem ../system -c a.cpp"});
    const Result result = project.run("cut a.cpp:1");
    EXPECT_EQ(result.status, 3) << result;
    EXPECT_THAT(result.out + result.err,
                AllOf(HasSubstr("a.cpp does not parse"), HasSubstr("over the limit of")));
  }
}

TEST(Limits, TheModelOfDoxygenSurvivesSuchAMacro) {
  const Project project(Files{{"src/m.cpp", "#include <set>\n"}});
  project.doxygen("MACRO_EXPANSION = YES");
  project.append("src/m.cpp", byQuoting + "#if " + nestedCalls(40) + "\n#include <map>\n#endif\n");
  EXPECT_EQ(project.run("check --docs html").status, 3);
  project.append("src/m.cpp", "#include <list>\n");
  EXPECT_THAT(project.outOfDate(), ElementsAre("stale src/m.cpp includes"));
}

TEST(Limits, AliasesAreFollowedToAnyDepthOrRefused) {
  const Project project(Files{{"src/m.cpp", "/** @a0 */\n#include <set>\n"}});
  std::string aliases = "EXTRACT_ALL = NO\nALIASES = a9=@file";
  for (int level = 0; level < 9; ++level)
    aliases += fmt::format(" a{}=@a{}", level, level + 1);
  project.doxygen(aliases);
  EXPECT_THAT(project.outOfDate(), IsEmpty());

  project.append("Doxyfile", "\nALIASES += b40=\"" + std::string(1000, ' ') + "text\"");
  for (int level = 0; level < 40; ++level)
    project.append("Doxyfile", fmt::format(" b{0}=\"@b{1} @b{1}\"", level, level + 1));
  project.append("src/m.cpp", "/** @b0 */\n");
  const Result result = project.run("check --docs html");
  EXPECT_EQ(result.status, 2) << result;
  EXPECT_THAT(result.err, HasSubstr("alias \\b0 expands to over the limit of 16 MiB"));
}

TEST(Limits, APageOrListingThatIsTooLargeIsNamed) {
  const Project project({{"src/m.cpp", "#include \"m.h\"\n"}, {"src/m.h", "#include <set>\n"}});
  project.doxygen();
  ASSERT_EQ(project.run("check --docs html").status, 0);
  for (const char* page : {"m_8h.html", "m_8h_source.html"}) {
    project.shell(fmt::format("mv html/{0} ../kept && truncate -s 257M html/{0}", page));
    const Result result = project.run("check --docs html");
    EXPECT_EQ(result.status, 3) << result;
    EXPECT_THAT(result.out,
                HasSubstr(std::string(page) + " is 257 MiB, over the limit of 256 MiB"));
    project.shell(fmt::format("mv ../kept html/{}", page));
  }
  project.shell("truncate -s 257M html/m_8h.html && rm -r src");
  project.write(".incmap.yaml", configWith());
  const Result audit = project.run("audit --docs html");
  EXPECT_EQ(audit.status, 3) << audit;
  EXPECT_THAT(audit.out + audit.err, HasSubstr("m_8h.html is 257 MiB"));
}

TEST(Limits, ADoubtIsNotDroppedAfterManySteps) {
  std::string text;
  for (int step = 100; step > 0; --step)
    text += fmt::format("#define M{} M{}\n", step, step - 1);
  const Project project(
      {{"a.cpp", text + "#define M0 __clang__\n#if M100\n#include \"h.h\"\n#endif\n"},
       {"h.h", ""}});
  project.commands({"wrap.sh -c a.cpp"});
  const Result result = project.run("graph");
  EXPECT_EQ(result.status, 3) << result;
  EXPECT_THAT(result.err, HasSubstr("depends on __clang__"));
}

TEST(Limits, CutJudgesCodeThatNestsDeeply) {
  for (const std::string& body :
       {repeated("if (1) ; else\n", 10'000) + ";", repeated("ELSE\n", 10'000) + ";",
        repeated("!", 10'000) + "x;", "x" + repeated(" + x", 10'000) + ";",
        repeated("(", 1000) + "x" + repeated(")", 1000) + ";",
        repeated("{", 1000) + repeated("}", 1000)}) {
    const MemoryProject project{
        {{"a.c", "#include \"h.h\"\n#define ELSE if (1) ; else\nvoid f(int x) {" + body + "}\n"},
         {"h.h", ""}},
        {"clang -c a.c"}};
    EXPECT_THAT(project.json("cut a.c:1").rows("removals", "verdict"), ElementsAre("safe"));
  }
}

TEST(Limits, MacrosThatNestTooDeeplyEnd) {
  for (const char* start : {"!", "(", "-", "1 ? 1 :"}) {
    std::string text = fmt::format("#define M0 {}\n", start);
    for (int level = 1; level < 19; ++level)
      text += fmt::format("#define M{0} M{1} M{1}\n", level, level - 1);
    expectIncomplete(Project(Files{{"a.cpp", text + "#if M18 1\n#endif\n"}}), "nested operators");
  }
  std::string calls = "#define F(x) x\n";
  for (int level = 1; level < 20'000; ++level)
    calls += fmt::format("#define M{} F(M{})\n", level, level - 1);
  expectIncomplete(Project(Files{{"a.cpp", calls + "#if __LINE__\n#endif\nM19999\n"}}), "or calls");
}

TEST(Limits, CodeThatDoesNotCompileIsNotPassed) {
  expectIncomplete(Project(Files{{"a.cpp", "#if 1\n"}}), "unterminated conditional");
}

TEST(LimitsOfDocs, AreNamedForAMarkdownPageAConditionAndAnAudit) {
  const Project project({{"src/a.h", "#include <set>\n"}, {"src/b.h", ""}, {"src/page.md", ""}});
  project.doxygen("MACRO_EXPANSION = YES");
  project.shell("truncate -s 257M src/page.md");
  Result result = project.run("check --docs html");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, AllOf(HasSubstr("src/page.md"), HasSubstr("limit of 256 MiB")));

  std::string doubled = "1";
  for (int level = 0; level < 40; ++level)
    doubled = "D(" + doubled + ")";
  project.write("src/page.md", "");
  project.write("src/b.h", "#define D(x) x + x\n#if " + doubled + "\n#endif\n");
  result = project.run("check --docs html");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out,
              HasSubstr("src/b.h:2: warning: its macros expand to more than the limit"));

  project.write(".incmap.yaml", "components: {a: {files: [src/a.h]}, b: {files: [src/b.h]}}\n"
                                "rules: [{independent: [a, b]}]\n");
  project.commands({"g++ -c src/a.h"});
  project.shell("truncate -s 257M html/a_8h.html");
  EXPECT_THAT(project.run("audit --docs html -p .").out, HasSubstr("limit of 256 MiB"));
}

} // namespace
} // namespace incmap::test
