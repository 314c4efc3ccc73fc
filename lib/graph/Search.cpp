#include "graph/Search.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>

namespace incmap::inline graph {
namespace {

/// `forEachNext(file, visit)` calls `visit` with each neighbour of the file.
template <typename ForEachNext>
std::vector<FileId> breadthFirst(const std::vector<FileId>& starts, ForEachNext forEachNext) {
  std::vector<FileId> files;
  llvm::DenseSet<FileId> seen; // Not a FileSet, so that a short search of a large graph is quick.
  const auto visit = [&](FileId file) {
    if (seen.insert(file).second)
      files.push_back(file);
  };
  std::ranges::for_each(starts, visit);
  for (size_t next = 0; next < files.size(); ++next) // NOLINT(modernize-loop-convert): it grows.
    forEachNext(files[next], visit);
  return files;
}

} // namespace

std::vector<FileId> reachable(const IncludeGraph& graph, const std::vector<FileId>& starts,
                              llvm::function_ref<bool(const Include&)> follows) {
  return breadthFirst(starts, [&](FileId file, const auto& visit) {
    for (const Include& include : graph.includesOf(file))
      if (include.target != noId && follows(include))
        visit(include.target);
  });
}

FileSet asSet(const IncludeGraph& graph, const std::vector<FileId>& files) {
  FileSet set(graph.files.size());
  for (const FileId file : files)
    set[file] = true;
  return set;
}

Includers::Includers(const IncludeGraph& graph) : direct_(graph.files.size()) {
  for (const Include& include : graph.includes)
    if (include.target != noId && !include.disabled)
      direct_[include.target].push_back(include.file);
}

std::vector<FileId> Includers::leadingTo(FileId end) const {
  return breadthFirst(
      {end}, [&](FileId file, const auto& visit) { std::ranges::for_each(direct_[file], visit); });
}

} // namespace incmap::inline graph
