#include "isolation/Cycles.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>
#include <array>
#include <span>

namespace incmap::inline isolation {
namespace {

class ComponentGraph {
public:
  void add(const ComponentEdge& edge) {
    onwards_[edge.from].push_back(&edge);
    backwards_[edge.to].push_back(&edge);
  }

  /// Searches from both ends by turns, so that it costs no more than the smaller side.
  bool hasWayBack(const ComponentEdge& edge) const {
    std::array<std::vector<ComponentId>, 2> queues{{{edge.to}, {edge.from}}};
    std::array<llvm::DenseSet<ComponentId>, 2> seen{{{edge.to}, {edge.from}}};
    for (size_t next = 0; next < std::min(queues[0].size(), queues[1].size()); ++next) {
      for (const size_t side : {0U, 1U}) {
        for (const ComponentEdge* step :
             at(side == 0 ? onwards_ : backwards_, queues[side][next])) {
          const ComponentId reached = side == 0 ? step->to : step->from;
          if (seen[1 - side].contains(reached))
            return true;
          if (seen[side].insert(reached).second)
            queues[side].push_back(reached);
        }
      }
    }
    return false;
  }

  /// From the edge's end to its start, both included; empty if there is no way.
  std::vector<ComponentId> wayBack(const ComponentEdge& edge, bool onlyCompiled) const {
    llvm::DenseMap<ComponentId, ComponentId> cameFrom{{edge.to, noId}};
    std::vector<ComponentId> queue{edge.to};
    for (size_t next = 0; next < queue.size() && cameFrom.count(edge.from) == 0; ++next)
      for (const ComponentEdge* step : at(onwards_, queue[next]))
        if ((!onlyCompiled || step->compiled > 0) &&
            cameFrom.try_emplace(step->to, step->from).second)
          queue.push_back(step->to);
    std::vector<ComponentId> way;
    for (ComponentId each = edge.from; cameFrom.count(edge.from) != 0 && each != noId;
         each = cameFrom[each])
      way.push_back(each);
    std::ranges::reverse(way);
    return way;
  }

private:
  using Edges = llvm::DenseMap<ComponentId, std::vector<const ComponentEdge*>>;
  using Steps = std::span<const ComponentEdge* const>;

  static Steps at(const Edges& edges, ComponentId component) {
    const auto found = edges.find(component);
    return found != edges.end() ? std::span(found->second) : Steps();
  }

  Edges onwards_;
  Edges backwards_;
};

/// Whether each edge is left after taking away, again and again, those that nothing leads to. The
/// others lie on no cycle.
std::vector<bool> liesBelowCycle(const std::vector<ComponentEdge>& edges) {
  llvm::DenseMap<ComponentId, size_t> incoming;
  llvm::DenseMap<ComponentId, std::vector<size_t>> outgoing;
  for (size_t index = 0; index < edges.size(); ++index) {
    ++incoming[edges[index].to];
    outgoing[edges[index].from].push_back(index);
  }
  std::vector<ComponentId> free;
  for (const auto& [component, list] : outgoing)
    if (incoming.lookup(component) == 0)
      free.push_back(component);
  std::vector<bool> isLeft(edges.size(), true);
  for (size_t next = 0; next < free.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
    for (const size_t index : outgoing[free[next]]) {
      isLeft[index] = false;
      if (--incoming[edges[index].to] == 0)
        free.push_back(edges[index].to);
    }
  }
  return isLeft;
}

/// Prefers a way that is compiled, and then one along the edges that are taken as given.
Blame explain(const ComponentEdge& edge, const ComponentGraph& given, const ComponentGraph& all) {
  for (const bool onlyCompiled : {true, false})
    for (const ComponentGraph* graph : {&given, &all})
      if (std::vector<ComponentId> way = graph->wayBack(edge, onlyCompiled); !way.empty())
        return {std::move(way), onlyCompiled};
  return {};
}

} // namespace

std::vector<Blame> blameCycles(const std::vector<ComponentEdge>& edges, bool shortest) {
  const std::vector<bool> matters = liesBelowCycle(edges);
  std::vector<size_t> order;
  ComponentGraph all;
  for (size_t index = 0; index < edges.size(); ++index) {
    if (matters[index]) {
      order.push_back(index);
      all.add(edges[index]);
    }
  }
  std::ranges::stable_sort(order, [&](size_t a, size_t b) {
    const auto rankOf = [&](size_t index) {
      const ComponentEdge& edge = edges[index];
      return std::tuple(edge.standing, edge.compiled == 0, edge.runsBack, ~edge.compiled,
                        ~edge.includes);
    };
    return rankOf(a) < rankOf(b);
  });

  ComponentGraph given;
  std::vector<Blame> blames(edges.size());
  for (const size_t index : order) {
    const ComponentEdge& edge = edges[index];
    const bool wasBlamed = edge.standing == ComponentEdge::Standing::Blamed;
    const bool closesCycle = given.hasWayBack(edge);
    if (closesCycle || wasBlamed)
      blames[index] = explain(edge, shortest ? all : given, all);
    // An accepted edge must not excuse a new cycle that runs through it.
    if (!closesCycle || wasBlamed)
      given.add(edge);
  }
  return blames;
}

} // namespace incmap::inline isolation
