// A leak is a leak, whichever files the given builds compile.
#include "harness/TwoBackends.h"

#include "support/Path.h"

namespace incmap::test {
namespace {

using Unbuilt = TwoBackends;

TEST_F(Unbuilt, FailsUnlessTheConfigurationWritesLatent) {
  project.write("a/off.c", leak);
  EXPECT_EQ(status(), 1);
  EXPECT_THAT(project.run("check").out, HasSubstr("\n1 violation."));
  configure("latent: warning");
  EXPECT_EQ(status(), 0);
}

TEST_F(Unbuilt, AConditionThatIsAssumedCountsAsNone) {
  project.write("a/a.c", leakIf("defined(WITH_A)"));
  EXPECT_EQ(status(), 0);
  project.replace(".incmap.yaml", "[a] }", "[a], assume: 'WITH_A > 1' }");
  EXPECT_EQ(status(), 1);
}

TEST_F(Unbuilt, IsFoundInAnyBracketsAndUnderAnyEnding) {
  project.write("b/src/queue.h", "");
  project.write("a/off.c", "#include <queue.h>\n");
  project.write("a/api.hpp11", leak);
  project.write("a/README.md", leak);
  project.write("a/model.data", leak + '\0');
  EXPECT_THAT(violations("file severity"), ElementsAre("a/api.hpp11 error", "a/off.c error"));
}

TEST_F(Unbuilt, ANameThatOnlyOtherComponentsHaveIsADoubt) {
  project.write("b/x/queue.h", "");
  project.write("b/y/queue.h", "");
  project.write("a/off.c", "#include \"queue.h\"\n");
  EXPECT_EQ(status(), 3);
}

TEST_F(Unbuilt, AGuessAmongSeveralComponentsIsOnlyLatent) {
  project.replace(".incmap.yaml", "[a] }\n  b: { files: [b]", "[a, x/a] }\n  b: { files: [b, x/b]");
  project.write("x/b/common.h", "");
  project.write("y/common.h", "");
  project.write("x/a/off.c", "#include \"common.h\"\n");
  EXPECT_THAT(violations("severity"), ElementsAre("warning"));
}

TEST_F(Unbuilt, AChainThroughAGeneratedHeaderIsOnlyLatent) {
  project.write("build/chosen.h", leak);
  project.write("a/off.c", "#include <chosen.h>\n");
  build("-Ibuild");
  EXPECT_THAT(violations("severity"), ElementsAre("warning"));
}

TEST_F(Unbuilt, AnAbsentGeneratedSourceMattersOnlyIfARuleCouldBearOnIt) {
  project.commands({"gcc -c a/a.c", "gcc -c build/made.c"}, "build");
  EXPECT_EQ(status(), 0);
  project.commands({"gcc -c a/a.c", "gcc -c a/made.c"}, "build");
  EXPECT_EQ(status(), 3);
  configure("ignore: [a/made.c]");
  EXPECT_EQ(status(), 0);
}

TEST_F(Unbuilt, AGeneratedCopyCountsAsItsSource) {
  project.write("a/a.c", "int a;\n" + leakIf("WIDE"));
  project.write("build/a_wide.c", "int a_wide;\n" + leakIf("WIDE"));
  project.commands({"gcc -I. -c a/a.c", "gcc -I. -DWIDE -c build/a_wide.c"}, "build");
  EXPECT_THAT(violations("file severity"), ElementsAre("a/a.c warning", "build/a_wide.c error"));
}

using NoProof = TwoBackends;

TEST_F(NoProof, IsGivenByWhatAnotherBuildCouldChange) {
  project.write("linux/platform.h", "#define GPU 0\n");
  project.write("android/platform.h", "#define GPU 1\n");
  project.write("a/sdk.h", "#ifdef SDK\n#include <absent_sdk.h>\n#endif\n");
  project.write("a/user.h", "#ifdef USER\n#include USER\n#endif\n");
  build("-Ilinux");
  for (const std::string& source :
       {leakIf("defined(X) && ~(~X + 0) == 0 && ~(~X + 1) == 1"),
        "#define STRICT true\n" + leakIf("defined OLD && !STRICT"),
        "#include \"platform.h\"\n" + leakIf("GPU"),
        "#ifndef V\n#include \"sdk.h\"\n" + leakIf("defined V") + "#endif\n",
        "#define GPU 0\n#include \"user.h\"\n" + leakIf("GPU")}) {
    project.write("a/a.c", source);
    EXPECT_THAT(violations("severity"), ElementsAre("warning")) << source;
  }
  project.write("a/a.c", leakIf("X + 0 > 3 && X < 2"));
  EXPECT_THAT(violations("severity"), IsEmpty());
}

TEST_F(NoProof, AWitnessAvoidsAnErrorAboutTheCompiler) {
  project.write("a/off.c",
                "#ifndef __VENDOR__\n#error no\n#endif\n#ifndef __linux__\n#error no\n#endif\n" +
                    leak);
  EXPECT_THAT(project.run("check").out, HasSubstr("to compile it: -D__VENDOR__\n"));
}

using OddSettings = TwoBackends;

TEST_F(OddSettings, APlainNullIsNoValueAndAReasonIsOneLine) {
  project.write("a/a.c", leak);
  configure("    reason: |\n      One.\n      Two.\ndocs: null\ndoxyfile: ~");
  EXPECT_THAT(project.run("check").out, HasSubstr("One. Two."));
}

TEST_F(OddSettings, AnAuditNeedsNoDocsYet) {
  configure("docs: [html]");
  project.shell("mkdir html");
  EXPECT_EQ(project.run("audit").status, 0);
}

TEST_F(OddSettings, DivergencesFindTheBuild) {
  project.write(".incmap.yaml", "version: 1\ndocs: [html]\ndivergences: error\n");
  project.write("a/a.c", leakIf("defined FAST"));
  project.doxygen("INPUT = a b");
  build("-DFAST");
  EXPECT_EQ(status(), 1);
}

TEST(MayHoldIncludes, GoesByWhatTheNameRulesOut) {
  for (const char* name : {"a.hpp11", "a.y", "config.h.cmake", "config.h.in", "Core", "k.metal"})
    EXPECT_TRUE(mayHoldIncludes(name)) << name;
  for (const char* name :
       {"README", "a.md", "Find.cmake", "gen.py", "Makefile.in", "a.c~", "a.patch"})
    EXPECT_FALSE(mayHoldIncludes(name)) << name;
}

} // namespace
} // namespace incmap::test
