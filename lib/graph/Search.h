// Search.h - The files that lead to a file, or that it leads to, whichever units take the includes.
#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace incmap::inline graph {

/// Returns the starts, and then the files that they reach through includes that pass `follows`,
/// nearest first and each once. An include that has no target is not asked about.
std::vector<FileId> reachable(const IncludeGraph& graph, const std::vector<FileId>& starts,
                              llvm::function_ref<bool(const Include&)> follows);

FileSet asSet(const IncludeGraph& graph, const std::vector<FileId>& files);

/// Who includes each file, leaving out includes that no build can take.
class Includers {
public:
  explicit Includers(const IncludeGraph& graph);

  /// Returns `end`, and then the files that reach it, nearest first and each once.
  std::vector<FileId> leadingTo(FileId end) const;

private:
  IdVector<FileId, std::vector<FileId>> direct_;
};

} // namespace incmap::inline graph
