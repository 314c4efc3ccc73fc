#include "isolation/NodeOrder.h"

#include <numeric>

namespace incmap::inline isolation {
namespace {

struct Neighbour {
  ComponentId node;
  long weight = 0; // Negative if the edge comes from it.
};
using Neighbours = std::map<ComponentId, std::vector<Neighbour>>;
using Places = std::map<ComponentId, double>;

/// Eades, Lin and Smyth's heuristic: take away sinks and sources, and failing those the node whose
/// edges most lead out.
Places orderGreedily(const Neighbours& neighbours, const IdVector<ComponentId, size_t>& users) {
  std::map<ComponentId, std::pair<long, long>>
      weights; // In and out, among the nodes that are left.
  const auto count = [&](ComponentId node, long weight, long sign) {
    (weight < 0 ? weights[node].first : weights[node].second) += sign * std::abs(weight);
  };
  const auto keyOf = [&](ComponentId node) {
    const auto [in, out] = weights[node];
    return std::tuple(in != 0 && out != 0, in - out, users[node], node);
  };
  std::set<decltype(keyOf(noId))> left;
  for (const auto& [node, all] : neighbours) {
    for (const Neighbour& each : all)
      count(node, each.weight, 1);
    left.insert(keyOf(node));
  }
  Places places;
  for (size_t front = 0, back = neighbours.size(); !left.empty();) {
    const auto node = std::get<ComponentId>(left.extract(left.begin()).value());
    places[node] = static_cast<double>(weights[node].second == 0 ? back-- : front++);
    for (const Neighbour& each : neighbours.at(node)) {
      if (left.erase(keyOf(each.node)) != 0) {
        count(each.node, -each.weight, -1);
        left.insert(keyOf(each.node));
      }
    }
  }
  return places;
}

/// Moves the node to the gap between its neighbours where fewest edges run back, if that is fewer.
bool moveToBestGap(ComponentId node, const std::vector<Neighbour>& neighbours, Places& places) {
  std::map<double, long> weights; // What passing each place adds to the edges that run back.
  for (const Neighbour& each : neighbours)
    weights[places[each.node]] += each.weight;
  long now = 0;
  long sum = 0;
  std::pair best{0L, weights.begin()->first - 0.5};
  for (auto at = weights.begin(); at != weights.end(); ++at) {
    sum += at->second;
    now = at->first < places[node] ? sum : now;
    const double next = std::next(at) != weights.end() ? std::next(at)->first : at->first + 1;
    best = std::min(best, {sum, std::midpoint(at->first, next)});
  }
  if (best.first < now)
    places[node] = best.second;
  return best.first < now;
}

} // namespace

Places orderNodes(const std::vector<ComponentEdge>& edges,
                  const IdVector<ComponentId, size_t>& users) {
  constexpr unsigned mostRounds = 10;
  Neighbours neighbours;
  for (const ComponentEdge& edge : edges) {
    neighbours[edge.from].push_back({edge.to, static_cast<long>(edge.includes)});
    neighbours[edge.to].push_back({edge.from, -static_cast<long>(edge.includes)});
  }
  Places places = orderGreedily(neighbours, users);
  bool hasMoved = true;
  for (unsigned round = 0; round < mostRounds && std::exchange(hasMoved, false); ++round)
    for (const auto& [node, all] : neighbours)
      hasMoved |= moveToBestGap(node, all, places);
  return places;
}

} // namespace incmap::inline isolation
