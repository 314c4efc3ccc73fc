#include "graph/IncludeGraph.h"

#include <algorithm>
#include <numeric>

namespace incmap::inline graph {

std::optional<FileId> IncludeGraph::find(std::string_view path) const {
  const auto found = std::ranges::lower_bound(files, path, {}, &File::path);
  if (found == files.end() || found->path != path)
    return std::nullopt;
  return files.idOf(*found);
}

std::vector<std::string_view> IncludeGraph::projectPaths() const {
  std::vector<std::string_view> paths;
  for (const File& file : files)
    if (file.inProject())
      paths.emplace_back(file.path);
  return paths;
}

bool IncludeGraph::missesHeader() const {
  return std::ranges::count(remarks, RemarkKind::MissingHeader, &Remark::kind) > 0;
}

std::span<const File> IncludeGraph::filesStartingWith(std::string_view prefix) const {
  return std::ranges::equal_range(files, prefix, {}, [&](const File& file) {
    return std::string_view(file.path).substr(0, prefix.size());
  });
}

void IncludeGraph::indexIncludes() {
  firstInclude.assign(files.size() + 1, 0);
  for (const Include& include : includes)
    ++firstInclude[include.file.index() + 1];
  std::partial_sum(firstInclude.begin(), firstInclude.end(), firstInclude.begin());
}

UnitWalker::UnitWalker(const IncludeGraph& graph)
    : graph_(graph), chosen_(graph.usualView), visitedIn_(graph.files.size()) {}

const std::vector<ViewId>& UnitWalker::viewsOf(const Unit& unit, const FileSet* closed) {
  ++walk_;
  views_.clear();
  for (const ViewId view : unit.unusualViews)
    chosen_[graph_.views[view].file] = view;

  const auto visit = [&](FileId file) {
    if (file == noId || visitedIn_[file] == walk_ || (closed != nullptr && (*closed)[file]))
      return;
    visitedIn_[file] = walk_;
    if (chosen_[file] != noId)
      views_.push_back(chosen_[file]);
  };
  if (unit.scanned())
    visit(unit.source);
  for (size_t next = 0; next < views_.size();)
    for (const IncludeId include : graph_.views[views_[next++]].includes)
      visit(graph_.includes[include].target);

  for (const ViewId view : unit.unusualViews)
    chosen_[graph_.views[view].file] = graph_.usualView[graph_.views[view].file];
  return views_;
}

} // namespace incmap::inline graph
