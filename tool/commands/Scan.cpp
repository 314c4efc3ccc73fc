#include "project/BuildEdits.h"
#include "support/Error.h"
#include "support/Text.h"
#include "tool/Commands.h"

namespace incmap::inline tool {

ExitStatus runScan(Invocation& invocation) {
  const std::string& path = invocation.options.output;
  if (path.empty() || path == "-")
    fail("", "scan needs a file to write; name one with -o");
  const ProjectSpec project =
      withRequiredBuild(loadProject(invocation.options, invocation.git), "scan");
  StateGraph compiled =
      graphOf(project, todayOf(project, invocation.workers), std::nullopt, invocation.services());
  if (!project.config.builds.empty())
    compiled.saved.commit = commitOfBuild(project, invocation.git);
  const IncludeGraph& graph = compiled.saved.graph;
  invocation.writeFile(path, writeGraph(compiled.saved, project.root));
  invocation.announce(path,
                      fmt::format("Saved {} and {} to {}.", counted(graph.units.size(), "unit"),
                                  counted(graph.includes.size(), "include"), path),
                      compiled.diagnostics);
  return statusOf(compiled.diagnostics);
}

} // namespace incmap::inline tool
