#include "report/Acceptance.h"
#include "support/Error.h"
#include "support/Text.h"
#include "tool/Commands.h"
#include "tool/Gate.h"
#include "tool/Sight.h"

namespace incmap {

ExitStatus runBaseline(Invocation& invocation) {
  Workspace workspace(invocation);
  const std::string path = workspace.baselinePath();
  const bool prunes = invocation.options.prune;
  if (prunes && invocation.tree.isAbsent(path))
    fail(path, "there is no baseline to prune; write one with incmap baseline");
  Baseline baseline = workspace.readBaseline();
  findWork(workspace, invocation);
  requireNoLinkOut(path, invocation.tree);
  Examination examined = examine(workspace, invocation, baseline);
  Report& report = examined.report;
  upgradeKeys(baseline, report);
  const size_t before = baseline.entries.size();
  if (!prunes)
    acceptFindings(baseline, report);
  const size_t added = baseline.entries.size() - before;
  applyBaseline(report, baseline);
  keepUnseenEntries(report, examined.graph, workspace, invocation.git);
  dropFixed(baseline, report);
  invocation.writeFile(path, writeBaseline(baseline));
  invocation.announce(path,
                      fmt::format("{} accepts {}: {} added, {} dropped.", path,
                                  counted(baseline.entries.size(), "finding"), added,
                                  report.fixed.size()),
                      report.diagnostics);
  return report.isIncomplete() ? ExitStatus::Incomplete : ExitStatus::Passed;
}

} // namespace incmap
