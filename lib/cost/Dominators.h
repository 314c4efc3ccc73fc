// Dominators.h - What hangs on each node of a graph alone.
//
// A node dominates those that no path from the root reaches without it. LLVM's own tree allocates
// for each node and wants a graph of blocks, while this is asked thousands of times about small
// graphs. So it is the iteration of Cooper, Harvey and Kennedy, on arrays that are reused.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace incmap::inline cost {

class Dominators {
public:
  using Node = uint32_t;

  /// Starts another graph. Its first node is the root.
  void clear();
  Node addNode(uint64_t weight);
  void addEdge(Node from, Node to);

  /// For each node that the root reaches: its weight, and that of all it dominates. Call it once.
  std::span<const uint64_t> dominatedWeights();

private:
  static constexpr uint32_t none = UINT32_MAX;

  struct Edge {
    Node from;
    Node to;
    uint32_t nextOut;
    uint32_t nextIn;
  };
  struct NodeState {
    uint32_t firstOut = none;
    uint32_t firstIn = none;
    uint32_t rank = none; // In postorder.
    Node dominator = none;
  };

  void rankNodes();
  Node commonDominator(Node a, Node b) const;

  std::vector<NodeState> nodes_;
  std::vector<Edge> edges_;
  std::vector<uint64_t> weights_;
  std::vector<Node> postorder_;
};

} // namespace incmap::inline cost
