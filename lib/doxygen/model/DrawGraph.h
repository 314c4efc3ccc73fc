// DrawGraph.h - From include lists to the nodes and edges that Doxygen would draw for one file.
//
// The order matters once a graph is cut off: Doxygen admits nodes breadth first, in the order of
// the lists, until it reaches the limit. Each entry is drawn with its likeliest outcome.
#pragma once

#include "doxygen/model/IncludeLists.h"

namespace incmap::inline doxygen {

struct DrawnNode {
  DocFileId file = noId;  // noId for a name that stays unlinked.
  std::string_view page;  // Empty if the node has no link.
  std::string_view label; // One spelling that reaches it, or an includer's display path.
  bool cut = false;       // Some of its children are not drawn.
  uint32_t key = 0;       // As in GraphDrawer::Step::node.
};

struct Drawing {
  std::vector<DrawnNode> nodes; // The root is first.
  std::vector<Edge> edges;

  bool isCut() const;
};

/// Shared, thread-safe. It and its drawings refer to the lists, which must not change meanwhile.
class GraphDrawer {
public:
  struct Step {
    uint32_t node = 0; // The index of a file or, past the files, of an unlinked name.
    std::string_view label;
    uint32_t metAt = 0;
  };
  /// Other steps out of some files, to draw a graph as if those were edited.
  using Amendments = std::map<DocFileId, std::vector<Step>>;

  explicit GraphDrawer(const IncludeLists& lists);

  Drawing draw(DocFileId root, Direction direction, GraphLimits limits,
               const Amendments& amendments = {}) const;
  const std::vector<Step>& includesOf(DocFileId file) const {
    return neighbours_.includes[file.index()];
  }
  /// A step to an unlinked name that no list has; another one for each `number`.
  Step newName(size_t number) const {
    return {static_cast<uint32_t>(neighbours_.includes.size() + number), ""};
  }
  /// Direct neighbours, leaving out dropped files.
  size_t degree(DocFileId file, Direction direction) const;
  /// Whether Doxygen writes this graph at all.
  bool draws(DocFileId file, Direction direction, GraphLimits limits) const;

private:
  using Neighbours = std::vector<std::vector<Step>>;

  const std::vector<Step>& stepsFrom(uint32_t node, Direction direction) const;

  const IncludeLists& lists_;
  IdVector<DocFileId, std::string> linkedPages_;
  ByDirection<Neighbours> neighbours_; // By node.
};

} // namespace incmap::inline doxygen
