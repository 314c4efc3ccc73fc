// DrawGraph.h - The nodes and edges that Doxygen would draw for one file.
#pragma once

#include "doxygen/model/IncludeLists.h"

namespace incmap {

/// Edges run as Doxygen draws them: in an included-by graph, from the included file.
using Edge = std::pair<uint32_t, uint32_t>;

struct DrawnNode {
  uint32_t file = noId;   // noId for a name that stays unlinked.
  std::string_view page;  // Empty if the node has no link.
  std::string_view label; // One spelling that reaches it, or an includer's display path.
  bool cut = false;       // Some of its children are not drawn.
};

struct Drawing {
  std::vector<DrawnNode> nodes; // The root is first.
  std::vector<Edge> edges;      // Indices into the nodes.

  bool isCut() const;
};

/// Shared, thread-safe. It and its drawings refer to the model, which must not change meanwhile.
class GraphDrawer {
public:
  explicit GraphDrawer(const IncludeLists& model);

  Drawing draw(uint32_t root, Direction direction, GraphLimits limits) const;
  /// Direct neighbours, leaving out dropped files.
  size_t degree(uint32_t file, Direction direction) const;
  /// Whether Doxygen writes this graph at all.
  bool draws(uint32_t file, Direction direction, GraphLimits limits) const;

  const IncludeLists& model() const { return model_; }

private:
  struct Step {
    uint32_t node = 0; // A file, or past the files, an unlinked name.
    std::string_view label;
    uint32_t metAt = 0;
  };
  using Neighbours = std::vector<std::vector<Step>>;

  const std::vector<Step>& stepsFrom(uint32_t node, Direction direction) const;

  const IncludeLists& model_;
  std::vector<std::string> linkedPages_;
  std::array<Neighbours, 2> neighbours_; // By Direction, then by node.
};

} // namespace incmap
