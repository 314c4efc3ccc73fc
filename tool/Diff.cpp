#include "report/commands/DiffOutput.h"
#include "tool/Commands.h"

namespace incmap {

ExitStatus runDiff(Invocation& invocation) {
  const std::vector<std::string>& paths = invocation.options.operands;
  const DocsChange change =
      paths.size() == 1 ? diffPatch(paths[0], invocation.tree)
                        : diffPaths(paths[0], paths[1], invocation.tree, invocation.workers);
  invocation.emit(invocation.wantsJson() ? diffAsJson(change)
                                         : diffAsText(change, invocation.style()));
  if (!change.graphs.empty())
    return ExitStatus::Failed;
  return change.unreadable.empty() ? ExitStatus::Passed : ExitStatus::Incomplete;
}

} // namespace incmap
