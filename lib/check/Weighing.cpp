#include "check/Weighing.h"

#include "check/Report.h"
#include "project/NamedFiles.h"
#include "support/Path.h"

namespace incmap::inline check {

State withWholeInput(State state) {
  state.hasWholeInput = true;
  state.builds.savedGraphs.clear();
  state.builds.ownGraph.reset();
  return state;
}

Costs weighGraph(const IncludeGraph& graph, const State& state, const Workers& workers,
                 const std::vector<FileId>& named) {
  const FileCache& files = *state.buildFiles;
  FileSizes sizes;
  for (const FileId file : graph.files.ids())
    sizes.add(graph.isCompiled(file)
                  ? files.tree().status(joinPath(files.root(), graph.pathOf(file))).size
                  : 0);
  return findCosts(graph, sizes, named, workers);
}

Costs weighState(const ProjectSpec& project, const State& state, const Services& services) {
  Listener nobody; // The state's own scan has told all there is.
  const StateGraph whole =
      graphOf(project, withWholeInput(state), {}, {services.workers, services.git, nobody});
  return weighGraph(whole.graph(), state, services.workers);
}

CostFindings checkCosts(const std::vector<std::string>& names, const ProjectSpec& project,
                        const State& state, const Services& services) {
  // A file that no unit reads has an answer too, and only the uncompiled graph knows of it.
  const State whole = withWholeInput(state);
  StateGraph found = names.empty() ? graphOf(project, whole, {}, services)
                                   : graphForQuestion(project, whole, {}, services);
  std::vector<FileId> named;
  for (const std::string& name : names) {
    const FileSet files = filesNamed(name, found.graph(), project);
    for (const FileId file : files.ids())
      if (files[file])
        named.push_back(file);
  }
  sortDiagnostics(found.diagnostics);
  return {weighGraph(found.graph(), state, services.workers, named), std::move(found.diagnostics)};
}

} // namespace incmap::inline check
