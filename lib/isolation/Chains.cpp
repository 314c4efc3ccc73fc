#include "isolation/Chains.h"

#include "graph/Condition.h"

#include <algorithm>

namespace incmap {

Step describeInclude(const IncludeGraph& graph, IncludeId id) {
  const Include& include = graph.includes[id];
  return {graph.pathOf(include.file), include.line, include.spelling,
          include.target != noId ? graph.pathOf(include.target) : "", include.condition};
}

NamedChain describeCrossing(const IncludeGraph& graph, const Crossing& crossing) {
  NamedChain path;
  std::vector<std::string> conditions;
  for (const IncludeId id : crossing.chain) {
    path.chain.push_back(describeInclude(graph, id));
    conditions.push_back(graph.includes[id].condition);
  }
  path.entry = path.chain.back();
  path.condition = allOf(conditions);
  path.compiled = crossing.compiled;
  for (const FileId source : crossing.sources)
    path.sources.push_back(graph.pathOf(source));
  for (const uint32_t build : crossing.builds)
    path.builds.push_back(graph.builds[build]);
  return path;
}

std::vector<NamedChain> findChains(const IncludeGraph& graph, const std::vector<bool>& from,
                                   const std::vector<bool>& to, const std::vector<bool>& ignored) {
  const Query query{
      [&](FileId file) { return from[file]; },
      [&](const Include& include) { return include.target != noId && to[include.target]; },
      [&](const Include& include) { return !ignored[include.target]; }};
  std::vector<NamedChain> paths;
  for (const Crossing& crossing : findCrossings(graph, findReach(graph, {query}, ignored).front()))
    paths.push_back(describeCrossing(graph, crossing));
  std::ranges::stable_sort(paths, {}, [](const NamedChain& path) {
    return std::pair(path.isLatent(), path.chain.size());
  });
  return paths;
}

} // namespace incmap
