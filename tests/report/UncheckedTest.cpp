#include "harness/MemoryProject.h"
#include "harness/Project.h"

#include "report/formats/Writers.h"

namespace incmap::test {
namespace {

MemoryProject projectWith(const std::string& top = "") {
  return {{{".incmap.yaml", configWith("independent: [a, b]", "ignore: [tests]\n" + top)},
           {"a/a.cpp", ""},
           {"b/b.h", ""},
           {"stray/s.cpp", "#include \"b/b.h\"\n"},
           {"tests/t.cpp", ""}},
          {"g++ -I. -c a/a.cpp"}};
}

TEST(Unchecked, ListsEachKindWithItsFiles) {
  for (const char* command : {"check", "audit"}) {
    const Result result = projectWith().json(command);
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.rows("unchecked", "kind files incomplete"),
                ElementsAre("no-component [stray/s.cpp] false", "not-compiled [b/b.h] false",
                            "ignored [tests/t.cpp] false"));
  }
  EXPECT_THAT(projectWith().run("check --all").out, HasSubstr("    tests/t.cpp\n"));
  EXPECT_THAT(projectWith().json("check --docs absent").rows("unchecked", "kind"), IsEmpty());
}

TEST(Unchecked, EveryFormatCarriesWhatWasLeftOutAndEachGap) {
  MemoryProject project = projectWith();
  project.files["a/locked/l.h"] = "";
  project.unreadable = {"a/locked"};
  for (const ReportFormat& format : reportFormats) {
    const std::string arguments = "check --format " + std::string(format.name);
    EXPECT_THAT(projectWith().run(arguments).out, HasSubstr("stray/s.cpp")) << format.name;
    const Result result = project.run(arguments);
    EXPECT_EQ(result.status, 3);
    EXPECT_THAT(result.out, HasSubstr("a/locked")) << format.name;
  }
}

TEST(Unchecked, SarifAndGitlabNeverShowAnIncompleteRunAsClean) {
  MemoryProject project = projectWith();
  project.files.erase("stray/s.cpp");
  const std::string success = "runs.0.invocations.0.executionSuccessful";
  EXPECT_EQ(project.run("check --format sarif").value(success), "true");
  EXPECT_THAT(project.run("check --format gitlab").rows("", "check_name"), IsEmpty());

  project.commands.emplace_back("g++ @gone.rsp -c a/a.cpp");
  const Result sarif = project.run("check --format sarif");
  EXPECT_EQ(sarif.value(success), "false");
  EXPECT_THAT(sarif.rows("runs.0.results", "ruleId"), ElementsAre("not-checked"));
  EXPECT_THAT(project.run("check --format gitlab").rows("", "check_name location.path"),
              ElementsAre("not-checked .incmap.yaml", "left-out .incmap.yaml"));
}

TEST(Unchecked, UnassignedSetsTheSeverityOfAFileInNoComponent) {
  const Result failed = projectWith("unassigned: error\n").run("check");
  EXPECT_EQ(failed.status, 1);
  EXPECT_THAT(failed.out, StartsWith("stray/s.cpp: error:"));
  const Result warned = projectWith("unassigned: warning\n").run("check");
  EXPECT_EQ(warned.status, 0);
  EXPECT_THAT(warned.out, StartsWith("stray/s.cpp: warning:"));
  EXPECT_THAT(projectWith("unassigned: ignore\n").run("check --all").out, Not(HasSubstr("stray")));
}

TEST(StaleDocs, HaveTheSeverityThatIsSet) {
  const Project project;
  project.copySample();
  project.append("include/tinynn/Tensor.hpp", "#include <set>\n");
  EXPECT_EQ(project.run("check").status, 1);
  project.append(".incmap.yaml", "stale: warning\n");
  const Result result = project.run("check");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("warning: include is missing from the docs"));
}

} // namespace
} // namespace incmap::test
