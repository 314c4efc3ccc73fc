#include "freshness/compare/MapOrder.h"

#include <algorithm>
#include <unordered_map>

namespace incmap::inline freshness {
namespace {

using Children = std::vector<std::vector<NodeIndex>>;

/// `ids` gives each drawn node its number in the map; 0 for an unlinked one.
bool fitsAreaOrder(const Drawing& drawing, const PublishedGraph& map,
                   const std::vector<unsigned>& ids, const std::vector<NodeIndex>& nodeOfArea) {
  std::vector<unsigned> lowestParent(drawing.nodes.size(), noNode);
  for (const auto& [from, to] : drawing.edges)
    lowestParent[to] = std::min(lowestParent[to], ids[from]);
  lowestParent[0] = 0;
  std::vector<unsigned> byArea = lowestParent;
  std::ranges::sort(byArea);
  for (size_t area = 1; area < byArea.size(); ++area) {
    const unsigned id = map.nodes[area].id;
    if (byArea[area] >= id || (byArea[area] == byArea[area - 1] && id < map.nodes[area - 1].id) ||
        (nodeOfArea[area] != noNode && lowestParent[nodeOfArea[area]] != byArea[area]))
      return false;
  }
  return true;
}

/// Walks the linked nodes in the map's order. Between two of them, the count of unlinked nodes so
/// far must cover those of every finished node and not exceed those of every node begun.
class Walk {
public:
  Walk(const Drawing& drawing, const std::vector<unsigned>& ids)
      : ids_(ids), children_(ids.size()), reached_(ids.size()), finished_(ids.size()) {
    for (const auto& [from, to] : drawing.edges)
      children_[from].push_back(to);
  }

  bool fits() {
    std::vector<std::pair<unsigned, NodeIndex>> linked;
    for (NodeIndex node = 1; node < ids_.size(); ++node)
      if (ids_[node] != 0)
        linked.emplace_back(ids_[node], node);
    std::ranges::sort(linked);
    begin(0);
    unsigned linkedSoFar = 1;
    for (const auto& [id, node] : linked) {
      while (!path_.empty() && !hasLinkedChildLeft(path_.back()))
        finish();
      if (path_.empty() || std::ranges::count(children_[path_.back()], node) == 0)
        return false;
      const unsigned unlinkedSoFar = id - 1 - linkedSoFar++;
      if (unlinkedSoFar < unlinkedDue_ || unlinkedSoFar > unlinkedInReach_)
        return false;
      begin(node);
    }
    return true;
  }

private:
  bool hasLinkedChildLeft(NodeIndex node) const {
    return std::ranges::any_of(
        children_[node], [&](NodeIndex child) { return ids_[child] != 0 && !reached_[child]; });
  }

  unsigned markUnlinkedChildren(NodeIndex node, std::vector<bool>& marks) const {
    unsigned marked = 0;
    for (const NodeIndex child : children_[node]) {
      if (ids_[child] == 0 && !marks[child]) {
        marks[child] = true;
        ++marked;
      }
    }
    return marked;
  }

  void begin(NodeIndex node) {
    reached_[node] = true;
    path_.push_back(node);
    unlinkedInReach_ += markUnlinkedChildren(node, reached_);
  }

  void finish() {
    unlinkedDue_ += markUnlinkedChildren(path_.back(), finished_);
    path_.pop_back();
  }

  const std::vector<unsigned>& ids_;
  Children children_;
  std::vector<bool> reached_;
  std::vector<bool> finished_;
  std::vector<NodeIndex> path_;
  unsigned unlinkedDue_ = 0;
  unsigned unlinkedInReach_ = 0;
};

} // namespace

bool couldGiveOrder(const Drawing& drawing, const PublishedGraph& map,
                    const std::vector<std::string_view>& pages) {
  std::unordered_map<std::string_view, NodeIndex> nodeByPage;
  for (NodeIndex node = 1; node < drawing.nodes.size(); ++node)
    if (!drawing.nodes[node].page.empty() &&
        !nodeByPage.emplace(drawing.nodes[node].page, node).second)
      return true; // Two nodes share a page, so we cannot tell which has which number.

  std::vector<unsigned> ids(drawing.nodes.size());
  std::vector<NodeIndex> nodeOfArea(map.nodes.size(), noNode);
  ids[0] = 1;
  for (size_t area = 1; area < map.nodes.size(); ++area) {
    if (const auto node = nodeByPage.find(pages[area]); node != nodeByPage.end()) {
      nodeOfArea[area] = node->second;
      ids[node->second] = map.nodes[area].id;
    }
  }
  return fitsAreaOrder(drawing, map, ids, nodeOfArea) && Walk(drawing, ids).fits();
}

} // namespace incmap::inline freshness
