#include "isolation/Variants.h"

#include <algorithm>

namespace incmap {

Variants::Variants(const IncludeGraph& graph) : graph_(graph) {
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
  IdVector<ViewId, std::vector<IncludeId>> variantsIn(graph.views.size());
  for (const ViewId view : graph.views.ids())
    std::ranges::copy_if(graph.views[view].includes, std::back_inserter(variantsIn[view]),
                         [&](IncludeId id) { return sourcesTaking_.contains(id); });
  UnitWalker walker(graph);
  for (const Unit& unit : graph.units)
    for (const ViewId view : walker.viewsOf(unit))
      for (const IncludeId id : variantsIn[view])
        sourcesTaking_[id].push_back(unit.source);
}

bool Variants::mayBeTakenFrom(IncludeId id, const std::function<bool(FileId)>& isStart) const {
  if (!sourcesTaking_.contains(id))
    return true;
  // How surely the starts get this variant.
  const auto rankOf = [&](const Include& variant) {
    const auto sources = sourcesTaking_.find(graph_.idOf(variant));
    if (sources == sourcesTaking_.end())
      return 0;
    if (std::ranges::any_of(sources->second, isStart))
      return 2;
    return isStart(variant.target) ? 1 : 0;
  };
  const Include& include = graph_.includes[id];
  const int rank = rankOf(include);
  return std::ranges::none_of(graph_.includesOf(include.file), [&](const Include& other) {
    // Where a #define spells the header, the macros on the way decide, and not other units.
    return other.line == include.line && rankOf(other) > rank &&
           (!include.spelledByMacro || other.spelling == include.spelling);
  });
}

} // namespace incmap
