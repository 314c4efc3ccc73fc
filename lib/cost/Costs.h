// Costs.h - How much of the builds' input hangs on each header, and on each include.
//
// A unit's input is the sum of the sizes of the distinct files that it reads. Each unit is weighed
// by itself, since the merged graph has paths that no unit takes.
#pragma once

#include "graph/IncludeGraph.h"
#include "support/Parallel.h"

namespace incmap::inline cost {

struct HeaderCost {
  std::string file;
  size_t units = 0;   // Those that read it.
  uint64_t bytes = 0; // What they would no longer read if nothing included it.
  /// Only for a file that the user names: what is compiled again if it changes.
  std::optional<std::vector<std::string>> sources = {};
};

struct IncludeCost {
  std::string file;
  unsigned line = 0;
  std::string spelling; // With its quotes or angle brackets.
  std::string target;   // The first, if units differ. Empty if the header was not found.
  size_t units = 0;     // Those that take it.
  uint64_t bytes = 0;   // What they would no longer read without this one line.
};

/// Both lists are of the project's files, with the largest first.
struct Costs {
  uint64_t bytes = 0;
  size_t units = 0; // Those that were scanned.
  std::vector<HeaderCost> headers;
  std::vector<IncludeCost> includes;
};

using FileSizes = IdVector<FileId, uint64_t>;

/// The graph should have the includes of outside files. Each `named` file is among the headers,
/// even if it is a source or no unit reads it.
Costs findCosts(const IncludeGraph& graph, const FileSizes& sizes,
                const std::vector<FileId>& named = {}, const Workers& workers = {});

} // namespace incmap::inline cost
