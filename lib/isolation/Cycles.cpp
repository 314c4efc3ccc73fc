#include "isolation/Cycles.h"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>

namespace incmap {
namespace {

class ComponentGraph {
public:
  void add(const ComponentEdge& edge) { edges_.emplace(edge.from, &edge); }

  /// From the edge's end to its start, both included; empty if there is no way.
  std::vector<ComponentId> wayBack(const ComponentEdge& edge, bool onlyCompiled) const {
    std::map<ComponentId, ComponentId> cameFrom{{edge.to, noId}};
    for (std::deque<ComponentId> queue{edge.to}; !queue.empty(); queue.pop_front())
      for (auto [next, end] = edges_.equal_range(queue.front()); next != end; ++next)
        if ((!onlyCompiled || next->second->compiled > 0) &&
            cameFrom.try_emplace(next->second->to, queue.front()).second)
          queue.push_back(next->second->to);
    std::vector<ComponentId> way;
    for (ComponentId at = edge.from; cameFrom.contains(edge.from) && at != noId; at = cameFrom[at])
      way.insert(way.begin(), at);
    return way;
  }

private:
  std::multimap<ComponentId, const ComponentEdge*> edges_;
};

/// Prefers a way that is compiled, and then one along the edges that are taken as given.
Blame explain(const ComponentEdge& edge, const ComponentGraph& given, const ComponentGraph& all) {
  for (const bool onlyCompiled : {true, false})
    for (const ComponentGraph* graph : {&given, &all})
      if (std::vector<ComponentId> way = graph->wayBack(edge, onlyCompiled); !way.empty())
        return {std::move(way), onlyCompiled};
  return {};
}

} // namespace

std::vector<Blame> blameCycles(const std::vector<ComponentEdge>& edges) {
  std::vector<size_t> order(edges.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](size_t a, size_t b) {
    return std::tie(edges[a].standing, edges[b].compiled, edges[b].includes) <
           std::tie(edges[b].standing, edges[a].compiled, edges[a].includes);
  });
  ComponentGraph all;
  for (const ComponentEdge& edge : edges)
    all.add(edge);

  ComponentGraph given;
  std::vector<Blame> blames(edges.size());
  for (const size_t index : order) {
    const ComponentEdge& edge = edges[index];
    const bool wasBlamed = edge.standing == ComponentEdge::Standing::Blamed;
    const bool closesCycle = !given.wayBack(edge, /*onlyCompiled=*/false).empty();
    if (closesCycle || wasBlamed)
      blames[index] = explain(edge, given, all);
    // An accepted edge must not excuse a new cycle that runs through it.
    if (!closesCycle || wasBlamed)
      given.add(edge);
  }
  return blames;
}

} // namespace incmap
