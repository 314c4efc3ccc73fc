// The system's compilers are asked for what Clang cannot know, and no other program is.
#include "harness/TwoBackends.h"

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

TEST_F(Asking, ADefaultForAVendorsMacroSettlesNothing) {
  build("", "mycc");
  project.write("a/a.c",
                "#ifndef __VENDOR__\n#define __VENDOR__ 0\n#endif\n" + leakIf("__VENDOR__"));
  EXPECT_EQ(status(), 3);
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
