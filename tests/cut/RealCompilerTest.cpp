// The build's own compiler has the last word on a patch, and is given nothing that could harm.
#include "cut/compiler/RealCompiler.h"
#include "harness/Project.h"
#include "support/Text.h"

namespace incmap::test {
namespace {

/// Clang's <stdatomic.h> brings in <stdint.h>, and GCC's does not.
const std::string onlyGccNeedsIt = "#include <stdatomic.h>\n#include <stdint.h>\nuint32_t mask;\n";

TEST(CutCompiler, OverrulesClang) {
  const Project project(Files{{"m.c", onlyGccNeedsIt}});
  project.commands({"gcc -c m.c"});
  EXPECT_THAT(project.json("cut m.c:2").rows("removals", "verdict"), ElementsAre("needed"));
  EXPECT_THAT(project.json("cut m.c:1").value("verified_by"), HasSubstr("gcc"));

  const Result unasked = project.json("cut m.c:1 --no-query-driver");
  EXPECT_EQ(unasked.value("verified_by"), "[]");
  EXPECT_THAT(unasked.rows("diagnostics", "message"),
              Contains(HasSubstr("only Clang has checked")));
}

TEST(CutCompiler, SeesThePatchThroughWholePathsAndSymlinks) {
  for (const std::string route : {"@/src/h.h", "../src/h.h", "link/h.h", "link/../src/h.h"}) {
    const Project project(Files{{"src/h.h", "#include <stdatomic.h>\n#include <stdint.h>\n"}});
    project.write("build/unity.c",
                  "#include \"" +
                      (route.starts_with('@') ? project.root + route.substr(1) : route) +
                      "\"\nuint32_t mask;\n");
    project.shell("ln -s ../src build/link");
    project.commands({"gcc -c build/unity.c"});
    const Files before = project.snapshot();
    const Result result = project.json("cut src/h.h:2");
    EXPECT_THAT(result.rows("removals.0.additions", "file spelling"),
                ElementsAre("build/unity.c stdint.h"))
        << result;
    EXPECT_EQ(project.snapshot(), before);
  }
}

TEST(CutCompiler, LeavesUncheckedWhatItCannotCompileAnyway) {
  const Project project(
      Files{{"m.c", "#include <stddef.h>\nint f(int) __attribute__((overloadable));\nint f(long) "
                    "__attribute__((overloadable));\n"}});
  project.commands({"gcc -c m.c"});
  const Result result = project.run("cut m.c:1");
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, HasSubstr("fails without the patch too"));
}

TEST(CutCompiler, RunsAndWritesNothingOfTheCheckouts) {
  const Project project(Files{{"m.c", "#include <stddef.h>\n"}});
  project.write("tools/cc1", "#!/bin/sh\ntouch " + project.root + "/ran\n");
  project.shell("chmod +x tools/cc1 && cp tools/cc1 tools/gcc");
  for (const std::string command :
       {"gcc -Btools/ -fplugin=tools/cc1 -MD -MF @/ran -fdump-tree-all=@/ran -Wp,-MD,@/ran",
        "tools/gcc"}) {
    project.commands({replaceAll(command, "@", project.root) + " -c m.c"});
    const Result result = project.json("cut m.c:1");
    EXPECT_THAT(result.rows("removals", "verdict"), ElementsAre("safe")) << result;
    EXPECT_EQ(result.value("verified_by") == "[]", command == "tools/gcc");
    EXPECT_FALSE(project.exists("ran"));
  }
}

TEST(CutCompiler, GetsOnlyFlagsThatAreKnown) {
  const auto passed = [](const Words& preprocessor) {
    Flags flags;
    flags.preprocessor = preprocessor;
    flags.warnings = {"-Werror=vla", "-Wp,-MD,out"};
    return flagsForCompiler(
        flags, [](const std::string& path) { return path == "there" ? "/tree/there" : ""; });
  };
  EXPECT_THAT(passed({"-DA=1", "-I", "there", "-Iabsent", "-Xclang", "-include", "-Xclang", "x.h"}),
              testing::Optional(
                  ElementsAre("-Werror=vla", "-D", "A=1", "-I", "/tree/there", "-include", "x.h")));
  for (const Words& flags :
       {Words{"-D@flags"}, {"-include", "@flags"}, {"-include-pch", "x"}, {"-Fdir"}, {"-I"}})
    EXPECT_EQ(passed(flags), std::nullopt) << flags.front();
}

} // namespace
} // namespace incmap::test
