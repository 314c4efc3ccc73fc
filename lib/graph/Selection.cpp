#include "graph/Selection.h"

#include <algorithm>
#include <map>

namespace incmap {
namespace {

/// Lowers `distance` to that from the focus, where `next(file)` gives a file's neighbours.
template <typename Next>
void spread(FileId focus, Next next, std::vector<unsigned>& distance) {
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

std::vector<unsigned> distancesInUnits(const IncludeGraph& graph, FileId focus) {
  std::vector<unsigned> distance(graph.files.size(), noId);
  std::vector<ViewId> viewOf(graph.files.size(), noId);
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

std::vector<unsigned> distancesInSources(const IncludeGraph& graph, FileId focus, bool reverse) {
  std::vector<std::vector<FileId>> neighbours(graph.files.size());
  for (const Include& include : graph.includes)
    if (include.target != noId && !include.disabled)
      neighbours[reverse ? include.target : include.file].push_back(reverse ? include.file
                                                                            : include.target);
  std::vector<unsigned> distance(graph.files.size(), noId);
  spread(focus, [&](FileId file) { return neighbours[file]; }, distance);
  return distance;
}

} // namespace

std::vector<IncludeId> selectIncludes(const IncludeGraph& graph, const Selection& selection) {
  std::vector<unsigned> distance(graph.files.size());
  if (selection.focus != noId)
    distance = selection.reverse || !graph.isCompiled(selection.focus)
                   ? distancesInSources(graph, selection.focus, selection.reverse)
                   : distancesInUnits(graph, selection.focus);
  std::vector<IncludeId> selected;
  for (const Include& include : graph.includes) {
    const FileId near = selection.reverse ? include.target : include.file;
    if (graph.files[include.file].inProject() && near != noId &&
        distance[near] < (selection.depth == 0 ? noId : selection.depth))
      selected.push_back(graph.idOf(include));
  }
  return selected;
}

} // namespace incmap
