#include "graph/Selection.h"

#include <algorithm>
#include <map>

namespace incmap::inline graph {
namespace {

using Distances = IdVector<FileId, unsigned>;
constexpr unsigned unreached = std::numeric_limits<unsigned>::max();

/// Lowers `distance` to that from the focus, where `next(file)` gives a file's neighbours.
template <typename Next>
void spread(FileId focus, Next next, Distances& distance) {
  std::map<FileId, unsigned> seen{{focus, 0}};
  std::vector<FileId> files{focus};
  for (size_t at = 0; at < files.size(); ++at) {
    const unsigned steps = seen[files[at]];
    distance[files[at]] = std::min(distance[files[at]], steps);
    for (const FileId neighbour : next(files[at]))
      if (neighbour != noId && seen.try_emplace(neighbour, steps + 1).second)
        files.push_back(neighbour);
  }
}

Distances distancesInUnits(const IncludeGraph& graph, FileId focus) {
  Distances distance(graph.files.size(), unreached);
  IdVector<FileId, ViewId> viewOf(graph.files.size());
  UnitWalker walker(graph);
  for (const Unit& unit : graph.units) {
    viewOf[focus] = noId;
    for (const ViewId view : walker.viewsOf(unit))
      viewOf[graph.views[view].file] = view;
    const auto targetsOf = [&](FileId file) {
      std::vector<FileId> targets;
      for (const IncludeId id : graph.views[viewOf[file]].includes)
        targets.push_back(graph.includes[id].target);
      return targets;
    };
    if (viewOf[focus] != noId)
      spread(focus, targetsOf, distance);
  }
  return distance;
}

Distances distancesInSources(const IncludeGraph& graph, FileId focus, bool reverse) {
  IdVector<FileId, std::vector<FileId>> neighbours(graph.files.size());
  for (const Include& include : graph.includes)
    if (include.target != noId && !include.disabled)
      neighbours[reverse ? include.target : include.file].push_back(reverse ? include.file
                                                                            : include.target);
  Distances distance(graph.files.size(), unreached);
  spread(focus, [&](FileId file) { return neighbours[file]; }, distance);
  return distance;
}

} // namespace

std::vector<IncludeId> selectIncludes(const IncludeGraph& graph, const Selection& selection) {
  Distances distance(graph.files.size());
  if (selection.focus != noId)
    distance = selection.reverse || !graph.isCompiled(selection.focus)
                   ? distancesInSources(graph, selection.focus, selection.reverse)
                   : distancesInUnits(graph, selection.focus);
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
