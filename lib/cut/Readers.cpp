#include "cut/Readers.h"

#include "graph/BatchWalker.h"
#include "support/Collections.h"

namespace incmap::inline cut {

Readers::Readers(const IncludeGraph& graph)
    : graph_(graph), unitsOf_(unitsReaching(graph, ViewSet(graph.views.size(), true))),
      viewsOf_(graph.files.size()), includers_(graph) {
  for (const ViewId view : graph.views.ids())
    viewsOf_[graph.views[view].file].push_back(view);
}

std::vector<UnitId> Readers::taking(FileId file, const std::vector<IncludeId>& includes) const {
  std::vector<UnitId> units;
  for (const ViewId view : viewsOf_[file])
    for (const IncludeId include : includes)
      if (std::ranges::binary_search(graph_.views[view].includes, include))
        llvm::append_range(units, unitsOf_[view]);
  sortUnique(units);
  return units;
}

std::vector<UnitId> Readers::reading(FileId file) const {
  std::vector<UnitId> units;
  for (const ViewId view : viewsOf_[file])
    llvm::append_range(units, unitsOf_[view]);
  sortUnique(units);
  return units;
}

std::vector<std::string> Readers::unreadIncluders(FileId file) const {
  std::vector<std::string> unread;
  for (const FileId includer : includers_.leadingTo(file))
    if (includer != file && graph_.files[includer].inProject() && !graph_.isCompiled(includer))
      unread.push_back(graph_.pathOf(includer));
  std::ranges::sort(unread);
  return unread;
}

} // namespace incmap::inline cut
