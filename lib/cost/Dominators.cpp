#include "cost/Dominators.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace incmap::inline cost {

void Dominators::clear() {
  nodes_.clear();
  edges_.clear();
  weights_.clear();
  postorder_.clear();
}

Dominators::Node Dominators::addNode(uint64_t weight) {
  nodes_.emplace_back();
  weights_.push_back(weight);
  return static_cast<Node>(nodes_.size() - 1);
}

void Dominators::addEdge(Node from, Node to) {
  const auto edge = static_cast<uint32_t>(edges_.size());
  edges_.push_back({from, to, std::exchange(nodes_[from].firstOut, edge),
                    std::exchange(nodes_[to].firstIn, edge)});
}

/// Uses up the lists of outgoing edges.
void Dominators::rankNodes() {
  nodes_.front().rank = 0; // Marks it as seen.
  for (std::vector<Node> open{0}; !open.empty();) {
    NodeState& node = nodes_[open.back()];
    if (node.firstOut == none) {
      node.rank = static_cast<uint32_t>(postorder_.size());
      postorder_.push_back(open.back());
      open.pop_back();
      continue;
    }
    const Edge& edge = edges_[node.firstOut];
    node.firstOut = edge.nextOut;
    if (nodes_[edge.to].rank == none) {
      nodes_[edge.to].rank = 0;
      open.push_back(edge.to);
    }
  }
}

Dominators::Node Dominators::commonDominator(Node a, Node b) const {
  while (a != b) {
    Node& lower = nodes_[a].rank < nodes_[b].rank ? a : b;
    lower = nodes_[lower].dominator;
  }
  return a;
}

std::span<const uint64_t> Dominators::dominatedWeights() {
  rankNodes();
  postorder_.pop_back(); // The root.
  nodes_.front().dominator = 0;
  for (bool changed = true; std::exchange(changed, false);) {
    for (const Node node : llvm::reverse(postorder_)) {
      Node dominator = none;
      for (uint32_t edge = nodes_[node].firstIn; edge != none; edge = edges_[edge].nextIn)
        if (const Node from = edges_[edge].from; nodes_[from].dominator != none)
          dominator = dominator == none ? from : commonDominator(from, dominator);
      changed |= std::exchange(nodes_[node].dominator, dominator) != dominator;
    }
  }
  for (const Node node : postorder_)
    weights_[nodes_[node].dominator] += weights_[node];
  return weights_;
}

} // namespace incmap::inline cost
