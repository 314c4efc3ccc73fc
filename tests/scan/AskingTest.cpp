// The system's compilers are asked for what Clang cannot know, and no other program is.
#include "harness/TwoBackends.h"
#include "scan/uncompiled/ComputedNames.h"

#include "commands/compiler/DriverQuery.h"

namespace incmap::test {
namespace {

class Asking : public TwoBackends {
protected:
  /// A compiler that notes each run, and defines __VENDOR__.
  std::string install(const std::string& path) const {
    project.write(path, "#!/bin/sh\necho >>" + project.scratch +
                            "/runs\nexec /usr/bin/gcc -D__VENDOR__ \"$@\"\n");
    project.shell("chmod +x " + path);
    return path;
  }
  size_t runs() const { return project.exists("../runs") ? project.read("../runs").size() : 0; }
};

TEST_F(Asking, AnInstalledCompilerIsAskedOnceUntilItsFileChanges) {
  build("", install(project.scratch + "/sdk/gcc"));
  project.write("a/a.c", leakIf("defined __VENDOR__"));
  EXPECT_EQ(status(), 1);
  project.append("a/a.c", "int edited;\n");
  EXPECT_EQ(status(), 1);
  EXPECT_EQ(runs(), 1U);
  project.replace("../sdk/gcc", "__VENDOR__", "__OTHER_VENDOR__");
  EXPECT_EQ(status(), 0);
  EXPECT_EQ(runs(), 2U);
}

TEST_F(Asking, NoOtherProgramIsRun) {
  for (const std::string& path : {project.root + "/tools/gcc", project.scratch + "/sdk/gcc-ar"}) {
    build("", install(path));
    EXPECT_EQ(status(), 0);
  }
  project.commands({install(project.scratch + "/made/gcc") + " -c a/a.c"}, "../made");
  EXPECT_EQ(status("-p ../made"), 0);
  build("", install(project.scratch + "/sdk/gcc"));
  EXPECT_EQ(status("--no-query-driver"), 0);
  EXPECT_EQ(runs(), 0U);
}

TEST_F(Asking, WhatOnlyAnAbsentCompilerKnowsIsADoubt) {
  for (const auto& [command, condition, expected] :
       std::vector<std::tuple<std::string, std::string, int>>{
           {"/absent/clang-14", "__clang_major__ < 16", 3},
           {"/absent/clang-14", "!defined(__clang_major__)", 0},
           {"/absent/gcc-9", "__GNUC_MINOR__ > 3", 3},
           {"/absent/gcc-9", "__GNUC__ > 9", 0},
           {"/absent/gcc-9 -std=c2x", "__STDC_VERSION__ == 202000L", 3},
           {"/absent/gcc-9 -std=c11", "__STDC_VERSION__ != 201112L", 0},
           {"/absent/gcc-15 -mavx99", "defined __AVX2__", 3},
           {"/absent/gcc-9", "__has_attribute(optimize)", 3}}) {
    build("", command);
    project.write("a/a.c", leakIf(condition));
    EXPECT_EQ(status(), expected) << command << ": " << condition;
  }
}

TEST_F(Asking, AFeatureTestIsADoubtOnlyWhereTheCompilersDisagree) {
  project.write("a/has.h", "#define HAS(x) __has_attribute(x)\n");
  project.write("a/a.c", "#include \"has.h\"\n" + leakIf("!HAS(cold) || HAS(no_such_thing)"));
  EXPECT_EQ(status(), 0);
  project.write("a/a.c", "#include \"has.h\"\n#if HAS(optimize)\n#define FAST\n#endif\n" +
                             leakIf("defined FAST"));
  EXPECT_EQ(status(), 3);
  EXPECT_THAT(project.run("check").out, HasSubstr("__has_attribute(optimize)"));
  EXPECT_EQ(status("'--add-flag=-D__has_attribute(x)=1'"), 1);
}

TEST_F(Asking, TheValueOfAFeatureTestCountsToo) {
  build("-xc++ -std=c++17");
  project.write("a/a.c", leakIf("__has_cpp_attribute(nodiscard) < 100"));
  EXPECT_EQ(status(), 0);
  project.write("a/a.c",
                leakIf("__has_cpp_attribute(noreturn) != 200809 || __has_attribute(optimize) > 0"));
  EXPECT_EQ(status(), 3);
}

TEST_F(Asking, AMacroThatAnImportedHeaderMayDefineIsADoubt) {
  build("-xc++ -std=c++20");
  project.write("a/config.h", "#define GPU 1\n");
  project.write("a/a.c", "import \"config.h\";\n" + leakIf("GPU"));
  EXPECT_EQ(status(), 3);
  EXPECT_EQ(status("--add-flag=-DGPU"), 1);
}

TEST_F(Asking, ADefaultForAVendorsMacroSettlesNothing) {
  build("", "mycc");
  project.write("a/a.c",
                "#ifndef __VENDOR__\n#define __VENDOR__ 0\n#endif\n" + leakIf("__VENDOR__"));
  EXPECT_EQ(status(), 3);
}

TEST_F(Asking, IncludeNextInANeighbourGoesWhereTheBuildsCompilerGoes) {
  project.write("a/a.c", "#include <w.h>\n");
  project.write("a/mid/w.h", "#include \"n.h\"\n");
  project.write("a/mid/n.h", "#include_next \"n.h\"\n");
  project.write("b/n.h", "");
  project.write("a/last/n.h", "");
  build("-Ib -Ia/mid -Ia/last");
  EXPECT_THAT(project.json("graph").rows("edges", "file target"), Contains("a/mid/n.h b/n.h"));
  EXPECT_THAT(project.json("check --full-preprocess").rows("diagnostics", "message"),
              Contains(HasSubstr("#include_next")));
  build("-Ib -Ia/mid -Ia/last", "clang");
  EXPECT_THAT(project.json("graph").rows("edges", "file target"), Contains("a/mid/n.h a/last/n.h"));
}

using ComputedIncludes = TwoBackends;

TEST_F(ComputedIncludes, OfAnUnbuiltFileAreExpanded) {
  project.write("a/quote.h", "#define TEXT(x) #x\n#define QUOTE(x) TEXT(x)\n");
  project.write("a/pick.h", "#include QUOTE(FOLDER/b.h)\n");
  project.write("a/off.c", "#include \"quote.h\"\n#define FOLDER b\n#include \"pick.h\"\n");
  EXPECT_EQ(status(), 1);
  project.write("a/b.h", "");
  project.replace("a/off.c", "FOLDER b", "FOLDER a");
  EXPECT_EQ(status(), 0);
}

TEST(ComputedNames, AreThoseOfEachCombinationOfDefinitions) {
  const Definitions definitions{{"IN", {"IN(x) <x/OS.h>", "IN(x) x"}},
                                {"OS", {"OS mac", "OS win"}}};
  EXPECT_THAT(headerNamesOf("IN(gui)", definitions), ElementsAre("<gui/mac.h>", "<gui/win.h>"));
  EXPECT_THAT(headerNamesOf("OTHER", definitions), IsEmpty());
}

TEST(DriverQueries, PassOnNothingButPlainCalls) {
  const QueryPolicy policy;
  const SourceTree disk = SourceTree::onDisk();
  DriverQueries queries(policy, disk);
  const Words gcc{"/usr/bin/gcc", "-x", "c", "-E", "-dM", "-"};
  EXPECT_EQ(queries.test(gcc, {"__has_attribute(cold)", "__has_builtin(none)"}),
            (std::vector{true, false}));
  EXPECT_EQ(queries.test(gcc, {"__has_include(a)"}), std::nullopt);
  EXPECT_EQ(queries.test(gcc, {"__has_attribute(a)\n#error"}), std::nullopt);
}

using CachedScans = TwoBackends;

TEST_F(CachedScans, NoticeThatTwoNamesAreNoLongerOneFile) {
  project.write("a/h.h", "#pragma once\n" + leakIf("defined SEEN") + "#define SEEN\n");
  project.write("a/a.c", "#include \"h.h\"\n#include \"g.h\"\n");
  project.shell("ln a/h.h a/g.h");
  EXPECT_EQ(status(), 0);
  project.shell("rm a/g.h && cp a/h.h a/g.h");
  EXPECT_EQ(status(), 1);
}

TEST_F(CachedScans, ASavedGraphNoticesAHeaderThatShadowsAnother) {
  project.write("a/a.c", "#include \"util.h\"\n");
  project.write("util.h", "");
  ASSERT_EQ(project.run("scan -o ../saved.graph").status, 0);
  project.write("b/util.h", "");
  EXPECT_EQ(status("--graph ../saved.graph"), 0);
  project.write("a/util.h", "");
  EXPECT_EQ(status("--graph ../saved.graph"), 3);
}

} // namespace
} // namespace incmap::test
