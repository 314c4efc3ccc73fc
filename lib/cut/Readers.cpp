#include "cut/Readers.h"

#include "graph/BatchWalker.h"
#include "support/Collections.h"

namespace incmap {

Readers::Readers(const IncludeGraph& graph)
    : graph_(graph), unitsOf_(unitsReaching(graph, ViewSet(graph.views.size(), true))),
      viewsOf_(graph.files.size()), includersOf_(graph.files.size()) {
  for (const ViewId view : graph.views.ids())
    viewsOf_[graph.views[view].file].push_back(view);
  for (const Include& include : graph.includes)
    if (include.target != noId && !include.disabled)
      includersOf_[include.target].push_back(include.file);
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
  FileSet reached(graph_.files.size());
  reached[file] = true;
  std::vector<FileId> open{file};
  std::vector<std::string> unread;
  for (size_t next = 0; next < open.size(); ++next) {
    for (const FileId includer : includersOf_[open[next]]) {
      if (reached[includer])
        continue;
      reached[includer] = true;
      open.push_back(includer);
      if (!graph_.isCompiled(includer))
        unread.push_back(graph_.pathOf(includer));
    }
  }
  std::ranges::sort(unread);
  return unread;
}

} // namespace incmap
