#include "graph/Selection.h"

#include "graph/Search.h"

#include <algorithm>
#include <map>

namespace incmap::inline graph {
namespace {

using Distances = IdVector<FileId, unsigned>;
constexpr unsigned unreached = std::numeric_limits<unsigned>::max();

/// Lowers `distance` to that from the focus, where `next(file)` gives a file's neighbours.
template <typename Next>
void spread(std::vector<FileId> files, Next next, Distances& distance) {
  std::map<FileId, unsigned> seen;
  for (const FileId file : files)
    seen.emplace(file, 0);
  for (size_t at = 0; at < files.size(); ++at) {
    const unsigned steps = seen[files[at]];
    distance[files[at]] = std::min(distance[files[at]], steps);
    for (const FileId neighbour : next(files[at]))
      if (neighbour != noId && seen.try_emplace(neighbour, steps + 1).second)
        files.push_back(neighbour);
  }
}

void spreadInUnits(const IncludeGraph& graph, const FileSet& focus, Distances& distance) {
  IdVector<FileId, ViewId> viewOf(graph.files.size());
  UnitWalker walker(graph);
  for (const Unit& unit : graph.units) {
    std::vector<FileId> starts;
    for (const ViewId view : walker.viewsOf(unit)) {
      viewOf[graph.views[view].file] = view;
      if (focus[graph.views[view].file])
        starts.push_back(graph.views[view].file);
    }
    const auto targetsOf = [&](FileId file) {
      std::vector<FileId> targets;
      for (const IncludeId id : graph.views[viewOf[file]].includes)
        targets.push_back(graph.includes[id].target);
      return targets;
    };
    spread(std::move(starts), targetsOf, distance);
  }
}

void spreadInSources(const IncludeGraph& graph, const std::vector<FileId>& focus, bool reverse,
                     Distances& distance) {
  IdVector<FileId, std::vector<FileId>> neighbours(graph.files.size());
  for (const Include& include : graph.includes)
    if (include.target != noId && !include.disabled)
      neighbours[reverse ? include.target : include.file].push_back(reverse ? include.file
                                                                            : include.target);
  spread(focus, [&](FileId file) { return neighbours[file]; }, distance);
}

} // namespace

std::vector<IncludeId> selectIncludes(const IncludeGraph& graph, const Selection& selection) {
  Distances distance(graph.files.size(), selection.focus.empty() ? 0 : unreached);
  std::vector<FileId> inSources = selection.focus;
  if (!selection.reverse &&
      std::erase_if(inSources, [&](FileId file) { return graph.isCompiled(file); }) > 0)
    spreadInUnits(graph, asSet(graph, selection.focus), distance);
  spreadInSources(graph, inSources, selection.reverse, distance);
  std::vector<IncludeId> selected;
  for (const Include& include : graph.includes) {
    const FileId near = selection.reverse ? include.target : include.file;
    if (graph.files[include.file].inProject() && near != noId &&
        distance[near] < (selection.depth == 0 ? unreached : selection.depth))
      selected.push_back(graph.idOf(include));
  }
  return selected;
}

} // namespace incmap::inline graph
