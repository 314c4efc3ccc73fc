// Diff.h - What provably changed between two published graphs. Needs no sources.
#pragma once

#include "doxygen/output/HtmlFolder.h"
#include "support/Diagnostic.h"

namespace incmap::inline doxygen {

/// Both are empty for an unlinked node of a map, which has no name.
struct NodeName {
  std::string href;
  std::string label;

  auto operator<=>(const NodeName&) const = default;
};

struct GraphChange {
  std::string file;
  Direction kind = Direction::Includes;
  std::string name; // Of the graph or page.
  std::vector<NodeName> addedNodes = {};
  std::vector<NodeName> removedNodes = {};
  std::vector<std::pair<NodeName, NodeName>> addedEdges = {};
  std::vector<std::pair<NodeName, NodeName>> removedEdges = {};

  bool isEmpty() const {
    return addedNodes.empty() && removedNodes.empty() && addedEdges.empty() && removedEdges.empty();
  }
};

struct DocsChange {
  size_t compared = 0;
  std::vector<GraphChange> graphs; // Only those that differ.
  Diagnostics unreadable;
};

/// Two graph files or two html folders.
DocsChange diffPaths(const std::string& before, const std::string& after, const SourceTree& tree,
                     const Workers& workers);
DocsChange diffPatch(const std::string& path, const SourceTree& tree);

} // namespace incmap::inline doxygen
