// Gains.h - What the units of one state read that those of another do not, and through which lines.
//
// Unlike savings, gains add up. Each file that a unit newly reads counts once, for the line at
// which a shortest chain to it leaves the files that the unit read before. Losses are gains in
// reverse.
#pragma once

#include "cost/Costs.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>

namespace incmap::inline cost {

/// A graph that has the includes of outside files.
struct SizedGraph {
  const IncludeGraph& graph;
  FileSizes sizes;
};

struct Gain {
  uint64_t bytes = 0;
  std::vector<UnitId> units;
  std::vector<IncludeId> chain; // From the source of the first of those to the line.
};

/// The ids are those of the later graph.
struct Gains {
  uint64_t input = 0; // Of all its units together.
  /// By file and line. Line 0 has the file's own text and what the command forces, and no chain.
  std::map<std::pair<FileId, unsigned>, Gain> byLine;

  uint64_t bytesAt(std::optional<FileId> file, unsigned line) const;
};

/// `earlierName` follows a file that has moved.
Gains findGains(const SizedGraph& earlier, const SizedGraph& later,
                llvm::function_ref<std::string(const std::string&)> earlierName);

} // namespace incmap::inline cost
