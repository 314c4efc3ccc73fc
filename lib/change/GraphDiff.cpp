#include "change/GraphDiff.h"

#include "support/Collections.h"

namespace incmap::inline change {
namespace {

/// What each file includes, by path or else by spelling.
using Targets = std::map<std::string, std::vector<std::string>>;

Targets targetsIn(const IncludeGraph& graph) {
  Targets all;
  for (const FileId file : graph.files.ids()) {
    if (!graph.files[file].inProject() && graph.includesOf(file).empty())
      continue;
    std::vector<std::string>& targets = all[graph.pathOf(file)];
    for (const Include& include : graph.includesOf(file))
      targets.push_back(include.target != noId ? graph.pathOf(include.target)
                                               : include.spelling.str());
    sortUnique(targets);
  }
  return all;
}

} // namespace

DocsChange diffIncludeGraphs(const IncludeGraph& before, const IncludeGraph& after) {
  Targets old = targetsIn(before);
  Targets now = targetsIn(after);
  std::map<std::string, GraphChange> changes;
  for (const auto& [file, targets] : old)
    if (GraphChange& change = changes[file]; !now.contains(file))
      change.removedNodes = {{"", file}};
  for (const auto& [file, targets] : now)
    if (GraphChange& change = changes[file]; !old.contains(file))
      change.addedNodes = {{"", file}};

  DocsChange result{changes.size(), {}, {}};
  for (auto& [file, change] : changes) {
    change.file = change.name = file;
    for (const std::string& target : without(now[file], old[file]))
      change.addedEdges.push_back({{"", file}, {"", target}});
    for (const std::string& target : without(old[file], now[file]))
      change.removedEdges.push_back({{"", file}, {"", target}});
    if (!change.isEmpty())
      result.graphs.push_back(std::move(change));
  }
  return result;
}

} // namespace incmap::inline change
