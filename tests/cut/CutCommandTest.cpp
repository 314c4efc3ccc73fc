// `incmap cut` as a whole: its operands, its verdicts over several units, and its patch.
#include "harness/MemoryProject.h"
#include "harness/Project.h"

#include "support/Text.h"

namespace incmap::test {
namespace {

Rows verdicts(const Result& result) {
  return result.rows("removals", "file line verdict");
}

Rows additions(const Result& result) {
  return result.rows("removals.0.additions", "file spelling angled");
}

/// The shared header leaks b into a. Both components have a source that includes it.
MemoryProject leak(const std::string& inA, const std::string& inB) {
  return {{{".incmap.yaml", configWith()},
           {"shared.h", "#pragma once\n#include \"b/b.h\"\n"},
           {"base.h", "#pragma once\nstruct Base {};\n"},
           {"b/b.h", "#pragma once\n#include \"base.h\"\nstruct B {};\n"},
           {"a/a.cpp", "#include \"shared.h\"\n" + inA},
           {"b/b.cpp", "#include \"shared.h\"\n" + inB}},
          {"clang++ -I. -c a/a.cpp", "clang++ -I. -c b/b.cpp"}};
}

TEST(CutCommand, TakesTheCutsThatAuditProposes) {
  const Result result = leak("", "").json("cut");
  EXPECT_EQ(result.status, 0) << result;
  EXPECT_THAT(result.rows("removals", "file line verdict units lines_saved"),
              ElementsAre("shared.h 2 safe 2 4"));
  MemoryProject clean = leak("", "");
  clean.files["shared.h"] = "";
  EXPECT_THAT(clean.run("cut").out, HasSubstr("Nothing to cut"));
}

TEST(CutCommand, AddsOnlyWhatTheRulesAllow) {
  const Result allowed = leak("Base base;\n", "B b;\n").json("cut");
  EXPECT_EQ(allowed.status, 1);
  EXPECT_THAT(verdicts(allowed), ElementsAre("shared.h 2 needs-includes"));
  EXPECT_THAT(additions(allowed), ElementsAre("a/a.cpp base.h false", "b/b.cpp b/b.h false"));

  const Result forbidden = leak("B a;\n", "B b;\n").json("cut");
  EXPECT_THAT(verdicts(forbidden), ElementsAre("shared.h 2 needed"));
  EXPECT_THAT(forbidden.rows("removals.0.uses", "file line name declared_in blocks"),
              ElementsAre("a/a.cpp 2 B b/b.h true", "b/b.cpp 2 B b/b.h false"));
  EXPECT_THAT(additions(forbidden), IsEmpty());
  EXPECT_THAT(leak("B a;\n", "").run("cut").out,
              AllOf(HasSubstr("against the rule r"), HasSubstr("a/a.cpp:2: uses B, from b/b.h")));
}

TEST(CutCommand, DoesNotTradeOneHeaderOfAComponentForAnother) {
  const MemoryProject project{{{".incmap.yaml", configWith("forbid: { from: [b], to: [a] }")},
                               {"a/a.cpp", "#include \"../b/outer.h\"\nInner i;\n"},
                               {"b/outer.h", "#include \"inner.h\"\n"},
                               {"b/inner.h", "struct Inner {};\n"}},
                              {"clang++ -c a/a.cpp"}};
  EXPECT_THAT(verdicts(project.json("cut a/a.cpp:1")), ElementsAre("a/a.cpp 1 needed"));
  EXPECT_THAT(additions(project.json("cut b/outer.h:1")),
              ElementsAre("a/a.cpp ../b/inner.h false"));
}

TEST(CutCommand, JudgesRemovalsTogether) {
  const MemoryProject project{
      {{"x.h", "#pragma once\nstruct X {};\n"},
       {"y.h", "#pragma pack(1)\n"},
       {"z.h", ""},
       {"m.cpp", "#include \"x.h\"\n#include \"x.h\"\n#include \"y.h\"\n#include \"z.h\"\nstruct M "
                 ": X { char c; int i; };\n"}},
      {"clang++ -c m.cpp"}};
  EXPECT_THAT(verdicts(project.json("cut m.cpp:1")), ElementsAre("m.cpp 1 safe"));
  EXPECT_THAT(verdicts(project.json("cut m.cpp:2 m.cpp:1 m.cpp:1")),
              ElementsAre("m.cpp 1 needed", "m.cpp 2 needed"));
  const Result mixed = project.run("cut m.cpp:3 m.cpp:4 --patch -");
  EXPECT_THAT(mixed.err, AllOf(HasSubstr("m.cpp:3: needed"), HasSubstr("m.cpp:4: safe")));
  EXPECT_THAT(mixed.out, HasSubstr(" #include \"y.h\"\n-#include \"z.h\"\n"));
}

TEST(CutCommand, SeesAHeaderAsEachUnitDoes) {
  MemoryProject project{{{"g.h", "int g();\n"},
                         {"h.h", "#include \"g.h\"\n#ifdef GPU\nint h = g();\n#endif\n"},
                         {"m.cpp", "#include \"h.h\"\n"},
                         {"unbuilt.cpp", "#include \"h.h\"\n"}},
                        {"clang++ -c m.cpp"}};
  EXPECT_THAT(project.json("cut h.h:1").rows("removals", "verdict units not_covered"),
              ElementsAre("needed 1 [unbuilt.cpp]"));
  project.commands.emplace_back("clang++ -DGPU -c m.cpp");
  EXPECT_THAT(project.json("cut h.h:1").rows("removals", "verdict units"), ElementsAre("needed 2"));
}

TEST(CutCommand, TriesAnAdditionOnUnitsThatNeverTookTheInclude) {
  const MemoryProject project{{{"g.h", "#pragma once\nint f(int);\n"},
                               {"cut.h", "#include \"g.h\"\n"},
                               {"user.h", "inline int u() { return f(1); }\n"},
                               {"one.cpp", "#include \"cut.h\"\n#include \"user.h\"\n"},
                               {"two.cpp", "int f(long);\n#include \"user.h\"\nint two = u();\n"}},
                              {"clang++ -c one.cpp", "clang++ -c two.cpp"}};
  const Result result = project.json("cut cut.h:1");
  EXPECT_THAT(verdicts(result), ElementsAre("cut.h 1 needed")) << result;
}

TEST(CutCommand, JudgesIncludesAmidCode) {
  const MemoryProject project{
      {{"all.def", "X(a) X(b)\n"},
       {"none.inc", "// Nothing.\n"},
       {"m.cpp",
        "#define X(n) n,\nenum E {\n#include \"all.def\"\n};\n#undef X\n#define X(n) ++i;\n"
        "void f(int& i) {\n#include \"all.def\"\n#define H \"none.inc\"\n#include H\n}\n"}},
      {"clang++ -c m.cpp"}};
  EXPECT_THAT(verdicts(project.json("cut m.cpp:3 m.cpp:8 m.cpp:10")),
              ElementsAre("m.cpp 3 needed", "m.cpp 8 needed", "m.cpp 10 safe"));
}

TEST(CutCommand, CallsNothingSafeThatItDidNotParse) {
  MemoryProject project{{{"x.h", ""},
                         {"m.cpp", "#include \"x.h\"\n#ifdef GPU\n#include \"x.h\"\n#endif\n"},
                         {"idle.h", "#include COMPUTED\n"}},
                        {"clang++ -c m.cpp"}};
  const Result unbuilt = project.json("cut m.cpp:3 idle.h:1");
  EXPECT_EQ(unbuilt.status, 3);
  EXPECT_THAT(unbuilt.rows("removals", "verdict units"), ElementsAre("unchecked 0", "unchecked 0"));
  EXPECT_THAT(unbuilt.value("removals.1.reason"), HasSubstr("defined(GPU)"));
  for (const char* fault : {"int broken(;\n", "#include <absent.h>\n"}) {
    project.files["m.cpp"] = "#include \"x.h\"\n" + std::string(fault);
    const Result broken = project.run("cut m.cpp:1");
    EXPECT_EQ(broken.status, 3);
    EXPECT_THAT(broken.out, AllOf(HasSubstr("m.cpp:1: unchecked"),
                                  HasSubstr("m.cpp:2: warning: m.cpp does not parse")));
  }
}

TEST(CutCommand, RefusesWhatNamesNoInclude) {
  MemoryProject project = leak("", "");
  EXPECT_TRUE(refused(project.run("cut shared.h:1"), {"shared.h:1", "nearest is on line 2"}));
  for (const std::string operand : {"shared.h:0", "shared.h:x", ":2"})
    EXPECT_TRUE(refused(project.run("cut " + operand), {"FILE:LINE"}));
  EXPECT_TRUE(refused(project.run("cut shard.h:2"), {"shared.h"}));
  EXPECT_TRUE(refused(project.run("cut b:2"), {"folder"}));
  EXPECT_TRUE(refused(project.run("cut --graph saved"), {"does not take --graph"}));
  EXPECT_TRUE(refused(project.run("cut --patch shared.h:1"), {"overwrites no source"}));
  EXPECT_TRUE(refused(project.run("cut --patch shared.h:2"), {"--patch"}));
  project.files.erase(".incmap.yaml");
  EXPECT_THAT(project.json("cut").rows("removals", "file"), IsEmpty());
  EXPECT_TRUE(refused(project.run("cut"), {"no rules", "FILE:LINE"}));
}

TEST(CutCommand, GivesOneAnswerWhateverTheThreads) {
  const Project project({{"base.h", "#pragma once\nstruct Base {};\n"},
                         {"gone.h", "#pragma once\n#include \"base.h\"\nint g();\n"},
                         {"shared.h", "#include \"gone.h\"\nBase make();\n"}});
  Rows commands;
  for (int unit = 10; unit < 30; ++unit) {
    project.write(fmt::format("u{}.cpp", unit), unit == 25 ? "#include \"shared.h\"\nint i = g();\n"
                                                           : "#include \"shared.h\"\nBase b;\n");
    commands.push_back(fmt::format("c++ -c u{}.cpp", unit));
  }
  project.commands(commands);
  const Result result = project.json("cut shared.h:1 -j1");
  EXPECT_THAT(additions(result), ElementsAre("shared.h base.h false", "u25.cpp gone.h false"));
  EXPECT_EQ(result.out, project.json("cut shared.h:1 -j4").out);
  EXPECT_THAT(result.err, HasSubstr("parsing 20 units before and after"));
}

TEST(CutCommand, NamesPublicHeadersUnderGcc) {
  const Project project(
      {{"gone.h", "#include <cassert>\n#include <cmath>\n#include <iostream>\n#include "
                  "<sys/stat.h>\n#include <vector>\n"},
       {"mid.h", "#pragma once\n#include \"gone.h\"\n\ninline int f(std::vector<int> v) {\n  "
                 "assert(!v.empty());\n  return *v.begin();\n}\n"},
       {"m.cpp", "#include \"mid.h\"\nstruct stat s;\nint m = f({1}) + S_ISDIR(s.st_mode);\n"}});
  project.commands({"g++ -Wall -Wextra -Werror -O2 -fno-gnu-unique -c m.cpp"});
  const Files before = project.snapshot();
  const Result result = project.json("cut mid.h:2 --patch ../cut.patch");
  EXPECT_EQ(project.snapshot(), before);
  EXPECT_THAT(additions(result),
              ElementsAre("m.cpp sys/stat.h true", "mid.h cassert true", "mid.h vector true"))
      << result;
  project.shell("patch -p1 < ../cut.patch && g++ -fsyntax-only m.cpp");
  EXPECT_THAT(project.read("mid.h"),
              StartsWith("#pragma once\n#include <cassert>\n#include <vector>\n\ninline"));
  EXPECT_THAT(verdicts(project.json("cut mid.h:3 --query-driver '*/g++'")),
              ElementsAre("mid.h 3 needed"));
}

TEST(CutCommand, NamesTheHeadersOfCAsGccKnowsThem) {
  const Project project({{"gone.h", "#include <errno.h>\n#include <omp.h>\n#include "
                                    "<stdatomic.h>\n#include <stdbool.h>\n#include <sys/stat.h>\n"},
                         {"m.c", "#include \"gone.h\"\n#include <stdio.h>\nstruct stat s;\nbool "
                                 "m(atomic_int* a) { return atomic_load(a) == EINTR; }\n"}});
  project.commands({"gcc -c m.c"});
  const Result result = project.json("cut m.c:1 --patch cut.patch");
  EXPECT_THAT(result.rows("removals.0.additions", "spelling"),
              ElementsAre("errno.h", "stdatomic.h", "stdbool.h", "sys/stat.h"))
      << result;
  project.shell("patch -p1 < cut.patch && gcc -fsyntax-only m.c");
}

TEST(CutCommand, MendsTheSample) {
  const Project project;
  project.copySample();
  EXPECT_EQ(project.run("audit -p commands/gpu").status, 1);
  const Result result = project.run("cut -p commands/gpu --patch cut.patch");
  EXPECT_EQ(result.status, 0) << result;
  project.shell("patch -p1 < cut.patch");
  EXPECT_EQ(project.run("audit -p commands/gpu").status, 0);
}

TEST(CutAdditions, AreOfPublicAndPortableHeaders) {
  const auto added = [](const std::string& outer, const std::string& inner,
                        const std::string& text) {
    const MemoryProject project{{{"m.cpp", "#include \"all.h\"\nKnob k;\n"},
                                 {"all.h", "#include \"kit/kit.h\"\n"},
                                 {"kit/kit.h", outer},
                                 {"kit/" + inner, text + "struct Knob {};\n"}},
                                {"clang++ -c m.cpp"}};
    return project.json("cut m.cpp:1").rows("removals.0.additions", "spelling");
  };
  const std::string plain = "#include \"knob.h\"\n";
  EXPECT_THAT(added(plain, "knob.h", ""), ElementsAre("kit/knob.h"));
  for (const Rows& additions :
       {added(plain, "knob.h", "// IWYU pragma: private\n"),
        added("#include \"knob.h\" // IWYU pragma: export\n", "knob.h", ""),
        added("#include \"detail/knob.h\"\n", "detail/knob.h", ""),
        added("#ifdef OTHER\nstruct Knob {};\n#else\n" + plain + "#endif\n", "knob.h", "")})
    EXPECT_THAT(additions, ElementsAre("kit/kit.h"));
}

TEST(CutAdditions, KeepTheConditionOfASystemHeader) {
  const MemoryProject project{{{"/sdk/os.h", "int os();\n"},
                               {"all.h", "#ifdef HAVE_OS\n#include <os.h>\n#endif\n"},
                               {"m.c", "#include \"all.h\"\nint m(void) { return os(); }\n"}},
                              {"clang -isystem /sdk -DHAVE_OS -c m.c"}};
  EXPECT_THAT(project.run("cut all.h:2 --patch -").out,
              HasSubstr("+#ifdef HAVE_OS\n+#include <os.h>\n+#endif\n"));
}

TEST(CutAdditions, MakeNoCycle) {
  const MemoryProject project{
      {{"m.cpp", "#include \"all.h\"\nvoid f() { get(); }\n"},
       {"all.h", "#include \"inline.h\"\n"},
       {"inline.h", "#pragma once\n#include \"file.h\"\ninline File::~File() {}\n"},
       {"file.h", "#pragma once\nstruct File { ~File(); };\nFile get();\n"}},
      {"clang++ -c m.cpp"}};
  const Rows added = project.json("cut m.cpp:1").rows("removals.0.additions", "file spelling");
  EXPECT_THAT(added, AllOf(Contains("m.cpp inline.h"), Each(StartsWith("m.cpp"))));
}

TEST(CutCommand, LeavesWhatAPragmaKeeps) {
  const MemoryProject project{
      {{"m.c",
        "#include \"x.h\" // IWYU pragma: keep\n// IWYU pragma: begin_exports\n#include \"x.h\"\n"
        "// IWYU pragma: end_exports\n#include \"x.h\"\n#include \"y.h\"\n"},
       {"x.h", ""},
       {"y.h", "/* IWYU pragma: always_keep */\n"}},
      {"clang -c m.c"}};
  EXPECT_THAT(verdicts(project.json("cut m.c")),
              ElementsAre("m.c 1 needed", "m.c 3 needed", "m.c 5 safe", "m.c 6 needed"));
}

/// y.h is used, and brings x.h, which is used too. Nothing needs big.h or small.h.
MemoryProject surveyed() {
  return {{{"x.h", "#pragma once\nstruct X {};\n"},
           {"y.h", "#pragma once\n#include \"x.h\"\nstruct Y : X {};\n"},
           {"big.h", std::string(900, ' ')},
           {"small.h", " "},
           {"src/m.cpp",
            "#include <big.h>\n#include <small.h>\n#include <x.h>\n#include <y.h>\nX x;\nY y;\n"}},
          {"clang++ -I. -c src/m.cpp"}};
}

TEST(CutSurvey, JudgesEveryIncludeAndKeepsThoseThatAreUsed) {
  for (const std::string operand : {"src/m.cpp", "src"})
    EXPECT_THAT(surveyed().json("cut " + operand).rows("removals", "line verdict used in_patch"),
                ElementsAre("1 safe false true", "2 safe false true", "3 safe true false",
                            "4 needed true false"));
  EXPECT_THAT(surveyed().run("cut src --patch -").out,
              HasSubstr("-#include <small.h>\n #include <x.h>\n"));
  EXPECT_THAT(surveyed().run("cut src src/m.cpp:3 --patch -").out, HasSubstr("-#include <x.h>\n"));
  EXPECT_THAT(surveyed().run("cut x.h").out, HasSubstr("Nothing to cut"));
}

TEST(CutSurvey, TakesTheCostliest) {
  const Result result = surveyed().json("cut --costliest 2");
  EXPECT_THAT(verdicts(result), ElementsAre("src/m.cpp 1 safe", "src/m.cpp 4 needed"));
  EXPECT_THAT(result.err, HasSubstr("2 of 2 includes left"));
  EXPECT_TRUE(refused(surveyed().run("cut --costliest 0"), {"--costliest"}));
}

TEST(CutSurvey, KeepsOneOfTwoThatCannotBothGo) {
  const MemoryProject project{
      {{"pack.h", "#pragma pack(1)\n"},
       {"m.c", "#include \"pack.h\"\n#include \"pack.h\"\nstruct { char c; int i; } m;\n"}},
      {"clang -c m.c"}};
  EXPECT_THAT(verdicts(project.json("cut m.c")), ElementsAre("m.c 1 needed", "m.c 2 safe"));
}

TEST(CutOperands, AFileOverALimitIsNotSaidToHaveNoInclude) {
  std::string text = "#include \"b.h\"\n";
  for (int depth = 0; depth < 513; ++depth)
    text = "#if 1\n" + text + "#endif\n";
  const Project project({{"a.c", text}, {"b.h", ""}});
  project.commands({"gcc -c a.c"});
  EXPECT_TRUE(refused(project.run("cut a.c:514"), {"a.c", "limit of 512"}));
}

} // namespace
} // namespace incmap::test
