#include "check/Check.h"
#include "harness/MemoryProject.h"
#include "support/Error.h"

namespace incmap::test {
namespace {

Report checked(const MemoryProject& project, const CheckRequest& request = {}) {
  Overrides given;
  given.noCache = true;
  return checkProject(given, request, project.tree());
}

MemoryProject projectWhoseSourceIs(const std::string& text) {
  return {{{".incmap.yaml", configWith()}, {"a/a.cpp", text}, {"b/b.h", ""}},
          {"g++ -I. -c a/a.cpp"}};
}

TEST(CheckProject, NeedsNoCommandLine) {
  EXPECT_EQ(checked(projectWhoseSourceIs("")).status(), ExitStatus::Passed);

  const Report report = checked(projectWhoseSourceIs("\n" + leakOfB));
  EXPECT_EQ(report.status(), ExitStatus::Failed);
  const std::vector<Violation> violations =
      report.isolation.value_or(IsolationFindings()).violations;
  ASSERT_THAT(violations, SizeIs(1));
  EXPECT_EQ(violations[0].path.entry.file, "a/a.cpp");
  EXPECT_EQ(violations[0].path.entry.line, 2U);
}

TEST(CheckProject, ThrowsWhereTheCommandRefuses) {
  EXPECT_THROW(checked({{{"a.h", ""}}}), InputError);
  EXPECT_THROW(checked(projectWhoseSourceIs(""), {.base = "main"}), InputError);
}

TEST(CheckProject, GoesByTheFilesOfTheStateAndNotOfTheSpec) {
  Overrides given;
  given.noCache = true;
  GitView git(given, projectWhoseSourceIs("").tree());
  const ProjectSpec project = withWorkToCheck(loadProject(given, git), {}, git);
  State edited = todayOf(project, {});
  edited.files = edited.buildFiles =
      std::make_shared<FileCache>(projectWhoseSourceIs(leakOfB).tree(), project.root);
  Listener nobody;
  EXPECT_EQ(checkState({project, edited, {}, {{}, git, nobody}}).status(), ExitStatus::Failed);
  EXPECT_EQ(checkState({project, todayOf(project, {}), {}, {{}, git, nobody}}).status(),
            ExitStatus::Passed);
}

} // namespace
} // namespace incmap::test
