// DrawGraph.h - From include lists to the nodes and edges that Doxygen would draw for one file.
//
// The order matters once a graph is cut off: Doxygen admits nodes breadth first, in the order of
// the lists, until it reaches the limit. Each entry is drawn with its likeliest outcome.
#pragma once

#include "doxygen/model/IncludeLists.h"

namespace incmap {

struct DrawnNode {
  DocFileId file = noId;  // noId for a name that stays unlinked.
  std::string_view page;  // Empty if the node has no link.
  std::string_view label; // One spelling that reaches it, or an includer's display path.
  bool cut = false;       // Some of its children are not drawn.
};

struct Drawing {
  std::vector<DrawnNode> nodes; // The root is first.
  std::vector<Edge> edges;

  bool isCut() const;
};

/// Shared, thread-safe. It and its drawings refer to the lists, which must not change meanwhile.
class GraphDrawer {
public:
  explicit GraphDrawer(const IncludeLists& lists);

  Drawing draw(DocFileId root, Direction direction, GraphLimits limits) const;
  /// Direct neighbours, leaving out dropped files.
  size_t degree(DocFileId file, Direction direction) const;
  /// Whether Doxygen writes this graph at all.
  bool draws(DocFileId file, Direction direction, GraphLimits limits) const;

private:
  struct Step {
    uint32_t node = 0; // The index of a file or, past the files, of an unlinked name.
    std::string_view label;
    uint32_t metAt = 0;
  };
  using Neighbours = std::vector<std::vector<Step>>;

  const std::vector<Step>& stepsFrom(uint32_t node, Direction direction) const;

  const IncludeLists& lists_;
  IdVector<DocFileId, std::string> linkedPages_;
  ByDirection<Neighbours> neighbours_; // By node.
};

} // namespace incmap
