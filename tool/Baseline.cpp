#include "support/Error.h"
#include "support/Text.h"
#include "tool/Commands.h"

namespace incmap {

ExitStatus runBaseline(Invocation& invocation) {
  Workspace workspace(invocation);
  const std::string path = workspace.baselinePath();
  const bool prunes = invocation.options.prune;
  if (prunes && invocation.tree.isAbsent(path))
    fail(path, "there is no baseline to prune; write one with incmap baseline");
  Baseline baseline = workspace.readBaseline();
  Report report = examine(workspace, invocation);
  applyBaseline(report, baseline);

  // Entries stay if this run could not have found them, as when it had no docs.
  for (const BaselineEntry& entry : report.fixed)
    baseline.erase(entry);
  const size_t kept = baseline.size();
  if (!prunes)
    baseline.merge(baselineOf(report));
  invocation.writeFile(path, writeBaseline(baseline));
  invocation.announce(path,
                      fmt::format("{} accepts {}: {} added, {} dropped.", path,
                                  counted(baseline.size(), "finding"), baseline.size() - kept,
                                  report.fixed.size()),
                      report.diagnostics);
  return report.isIncomplete() ? ExitStatus::Incomplete : ExitStatus::Passed;
}

} // namespace incmap
