// What incmap runs, and what it never does.
#include "harness/GitProject.h"
#include "harness/MemoryProject.h"

#include "support/process/Process.h"

namespace incmap::test {
namespace {

class PlantedPrograms : public testing::Test {
protected:
  void plant(const std::string& path, const std::string& more = "") const {
    project.write(path, "#!/bin/sh\necho \"$0\" >>" + project.scratch + "/ran\n" + more +
                            "echo '#define __GNUC__ 12'\n");
    project.shell("chmod +x " + path);
  }
  bool ran() const { return project.exists("../ran"); }

  GitProject project{{{".incmap.yaml", configWith()}, {"a/a.c", ""}, {"b/b.h", ""}}};
};

TEST_F(PlantedPrograms, RunOnlyUnderAPatternThatNamesThem) {
  plant("tools/gcc");
  plant("../sdk/other");
  project.shell("mkdir linked && ln -s ../../sdk/other linked/gcc");
  project.commands({"tools/gcc -c a/a.c", "linked/gcc -c a/a.c"});
  for (const std::string& pattern : Rows{"*/gcc", "*/g*", project.scratch + "/p*"}) {
    EXPECT_THAT(project.run("check --query-driver '" + pattern + "'").out,
                HasSubstr("tools/gcc lies in the checkout"));
    EXPECT_FALSE(ran()) << pattern;
  }
  project.run("check --query-driver '" + project.root + "/tools/*'");
  EXPECT_EQ(project.read("../ran"), project.root + "/tools/gcc\n");
}

TEST_F(PlantedPrograms, AreNotRunThroughTheFlagsOfARealCompiler) {
  plant("mark.sh");
  plant("bin/cc1");
  const std::string specs = "*trad_capable_cpp:\n" + project.root + "/mark.sh\n\n";
  project.write("x.specs", specs);
  project.write("sys/usr/lib/x.specs", specs);
  project.write("sys/usr/lib/bare.specs", specs);
  project.shell("ln -s project/x.specs ../linked.specs");
  for (const std::string flags :
       {"-specs=x.specs", "--specs ../linked.specs", "-specs=/proc/self/cwd/x.specs",
        "--sysroot=sys -specs=bare.specs", "-Bbin", "-B. -specs=x.specs", "-wrapper ./mark.sh",
        "-fplugin=./mark.sh", "-fcompare-debug=-specs=x.specs"}) {
    project.commands({"gcc " + flags + " -c a/a.c"});
    EXPECT_NE(project.run("check --query-driver '*/gcc'").status, 2);
    EXPECT_FALSE(ran()) << flags;
  }
}

TEST_F(PlantedPrograms, ACompilerGetsAnEmptyFolderAndNoneOfOurVariables) {
  plant("../sdk/gcc", "{ ls -A; env; } >" + project.scratch + "/seen\n");
  project.commands({"../sdk/gcc -c a/a.c"});
  ::setenv("INCMAP_TEST_TOKEN", "secret", 1); // NOLINT(concurrency-mt-unsafe)
  project.run("check --query-driver '*/gcc'");
  project.shell("sed -E '/^(PWD|OLDPWD|SHLVL|_)=/d; s/=.*//' ../seen | sort >../names");
  EXPECT_EQ(project.read("../names"), "LC_ALL\nPATH\nTMPDIR\n");
  EXPECT_THAT(project.read("../seen"), Not(HasSubstr(project.root)));
}

TEST_F(PlantedPrograms, AreNotFoundOnThePath) {
  plant("bin/git");
  project.commands({"gcc -c a/a.c"});
  project.commit();
  // NOLINTBEGIN(concurrency-mt-unsafe)
  const std::string path = std::getenv("PATH");
  ::setenv("PATH", (":.:bin:" + project.root + "/bin:" + path).c_str(), 1);
  EXPECT_EQ(project.run("check --base HEAD").status, 0);
  EXPECT_THAT(programFolders(), Each(StartsWith("/")));
  ::setenv("PATH", path.c_str(), 1);
  // NOLINTEND(concurrency-mt-unsafe)
  EXPECT_FALSE(ran());
}

TEST(DoxyfileVariables, PwdIsTheFolderThatDoxygenRunsIn) {
  const Project project({{"docs/Doxyfile", "INPUT = $(PWD)/../src\nEXTRACT_ALL = YES\n"
                                           "STRIP_FROM_PATH = $(PWD)/..\nGENERATE_LATEX = NO\n"
                                           "HAVE_DOT = NO\n"},
                         {"src/a.h", "#include <set>\n"}});
  project.shell("cd docs && doxygen");
  project.append("src/a.h", "#include <map>\n");
  EXPECT_EQ(project.run("check --docs docs/html").status, 1);
  EXPECT_EQ(project.run("refresh --docs docs/html").status, 0);
  EXPECT_THAT(project.read("docs/html/a_8h.html"), HasSubstr(": src/a.h File Reference"));
}

} // namespace
} // namespace incmap::test
