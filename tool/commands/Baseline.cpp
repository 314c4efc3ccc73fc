#include "check/baseline/BaselineUpdate.h"
#include "project/Root.h"
#include "support/Error.h"
#include "support/Text.h"
#include "tool/Commands.h"

namespace incmap::inline tool {

ExitStatus runBaseline(Invocation& invocation) {
  ProjectSpec project = loadProject(invocation.options, invocation.git);
  const std::string path = project.baselinePath();
  const bool prunes = invocation.options.prune;
  if (prunes && invocation.tree.isAbsent(path))
    fail(path, "there is no baseline to prune; write one with incmap baseline");
  const Baseline old = project.readBaseline();
  const CheckRequest request = invocation.checkRequest();
  project = withWorkToCheck(std::move(project), request, invocation.git);
  requireNoLinkOut(path, invocation.tree);
  const auto [baseline, added, report] = updateBaseline(
      old, prunes ? NewFindings::LeaveOpen : NewFindings::Accept,
      {project, todayOf(project, invocation.workers), request, invocation.services()});
  invocation.writeFile(path, writeBaseline(baseline));
  invocation.announce(path,
                      fmt::format("{} accepts {}: {} added, {} dropped.", path,
                                  counted(baseline.entries.size(), "finding"), added,
                                  report.fixed.size()),
                      report.diagnostics);
  return report.isIncomplete() ? ExitStatus::Incomplete : ExitStatus::Passed;
}

} // namespace incmap::inline tool
