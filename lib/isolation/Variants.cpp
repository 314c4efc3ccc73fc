#include "isolation/Variants.h"

#include "graph/BatchWalker.h"
#include "graph/Dispatchers.h"

#include <algorithm>

namespace incmap::inline isolation {

Variants::Variants(const IncludeGraph& graph) : graph_(graph), dispatched_(findDispatched(graph)) {
  const Include* previous = nullptr; // Includes are sorted by file and line.
  for (const Include& include : graph.includes) {
    if (!include.compiled || include.forced() || include.target == noId)
      continue;
    if (previous != nullptr && previous->file == include.file && previous->line == include.line) {
      sourcesTaking_.try_emplace(graph.idOf(*previous));
      sourcesTaking_.try_emplace(graph.idOf(include));
    }
    previous = &include;
  }
  if (sourcesTaking_.empty())
    return;
  const auto isVariant = [&](IncludeId id) { return sourcesTaking_.contains(id); };
  for (auto& [id, sources] : findSourcesTaking(graph, isVariant))
    sourcesTaking_[id] = std::move(sources);
}

bool Variants::isAnyAmong(const std::vector<IncludeId>& includes) const {
  return std::ranges::any_of(includes, [&](IncludeId id) { return sourcesTaking_.contains(id); });
}

std::vector<IncludeId> Variants::closedTo(const std::function<bool(FileId)>& isStart) const {
  // How surely the starts get each variant, by directive.
  std::map<std::pair<FileId, unsigned>, std::vector<std::pair<IncludeId, int>>> ranks;
  for (const auto& [id, sources] : sourcesTaking_) {
    const Include& variant = graph_.includes[id];
    const int byTarget = isStart(variant.target) ? 1 : 0;
    ranks[{variant.file, variant.line}].emplace_back(
        id, std::ranges::any_of(sources, isStart) ? 2 : byTarget);
  }
  std::vector<IncludeId> closed;
  for (const auto& [directive, variants] : ranks) {
    for (const std::pair<IncludeId, int>& variant : variants) {
      const Include& include = graph_.includes[variant.first];
      // Where a #define spells the header, the macros on the way decide, and not other units.
      const auto outranks = [&](const std::pair<IncludeId, int>& other) {
        return other.second > variant.second &&
               (!include.spelledByMacro ||
                graph_.includes[other.first].spelling == include.spelling);
      };
      if ((variant.second == 0 && !include.spelledByMacro &&
           std::ranges::binary_search(dispatched_, variant.first)) ||
          std::ranges::any_of(variants, outranks))
        closed.push_back(variant.first);
    }
  }
  return closed;
}

} // namespace incmap::inline isolation
