// Readers.h - Which units an edit reaches, and what it reaches that no unit reads.
#pragma once

#include "graph/IncludeGraph.h"
#include "graph/Search.h"

namespace incmap::inline cut {

class Readers {
public:
  explicit Readers(const IncludeGraph& graph);

  /// Both are sorted.
  std::vector<UnitId> taking(FileId file, const std::vector<IncludeId>& includes) const;
  std::vector<UnitId> reading(FileId file) const;

  /// The file, and then all whose includes can lead to it in any build.
  std::vector<FileId> leadingTo(FileId file) const { return includers_.leadingTo(file); }
  /// The files that no build compiles, and whose includes can lead to this one. Sorted.
  std::vector<std::string> unreadIncluders(FileId file) const;

private:
  const IncludeGraph& graph_;
  IdVector<ViewId, std::vector<UnitId>> unitsOf_;
  IdVector<FileId, std::vector<ViewId>> viewsOf_;
  Includers includers_;
};

} // namespace incmap::inline cut
