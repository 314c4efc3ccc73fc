#include "doxygen/output/GraphFile.h"
#include "report/commands/ShowOutput.h"
#include "support/Error.h"
#include "tool/Commands.h"

#include <algorithm>

namespace incmap::inline tool {

ExitStatus runShow(Invocation& invocation) {
  const std::string& path = invocation.options.operands.front();
  const std::vector<PublishedGraph> graphs = readGraphFile(path, invocation.tree);
  if (std::ranges::all_of(graphs, [](const PublishedGraph& graph) { return graph.nodes.empty(); }))
    fail(path, "has no areas; {}", damageRemedy);
  invocation.emit(invocation.wantsJson() ? showAsJson(graphs)
                                         : showAsText(graphs, invocation.style()));
  return ExitStatus::Passed;
}

} // namespace incmap::inline tool
