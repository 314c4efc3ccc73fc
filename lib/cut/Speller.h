// Speller.h - How a file would write an include of a header.
#pragma once

#include "cut/CutFindings.h"
#include "graph/IncludeGraph.h"
#include "source/FileCache.h"

namespace incmap::inline cut {

class Speller {
public:
  Speller(const IncludeGraph& graph, FileCache& files) : graph_(graph), files_(files) {}

  /// Of the spellings that lead to the header in every one of `units`, that which is most like the
  /// file's other includes, and then most like the project's. Empty if there is none.
  std::optional<Addition> spell(FileId file, const SourceFile& header,
                                const std::vector<UnitId>& units);

private:
  const IncludeGraph& graph_;
  FileCache& files_;
};

} // namespace incmap::inline cut
