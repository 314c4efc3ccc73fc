// SavedGraph.h - The compiled graph as a file. docs/commands.md describes the format.
#pragma once

#include "graph/IncludeGraph.h"

namespace incmap::inline scan {

struct Shard {
  unsigned index = 1; // 1-based.
  unsigned count = 1;
  uint64_t plan = 0; // Equal for the shards of one scan.

  auto operator<=>(const Shard&) const = default;
};

constexpr std::string_view editedBuild = "edited";

struct SavedGraph {
  IncludeGraph graph;
  std::vector<Shard> shards; // Those it holds of scans that it holds only in part.
  /// The commit whose build files it was configured from. Empty if that is not known, and
  /// `editedBuild` if they had been edited.
  std::string commit = {};
};

/// The same bytes wherever the checkout lies.
std::string writeGraph(const SavedGraph& saved, const std::string& root);
/// As opposed to a graph of Doxygen's. It may still be damaged.
bool looksLikeSavedGraph(std::string_view text);
/// Throws InputError unless every reference in the text is sound.
SavedGraph parseGraph(std::string_view text, const std::string& path, const std::string& root);

/// Names a neighbour of the root, such as a build folder, relative to it.
std::string portablePath(const std::string& path, const std::string& root);

} // namespace incmap::inline scan
