#include "isolation/Chains.h"

#include "graph/Condition.h"

#include <algorithm>

namespace incmap {

Step describeInclude(const IncludeGraph& graph, IncludeId id) {
  const Include& include = graph.includes[id];
  return {graph.pathOf(include.file), include.line, include.spelling,
          include.target != noId ? graph.pathOf(include.target) : "", include.condition.text()};
}

NamedChain describeCrossing(const IncludeGraph& graph, const Crossing& crossing) {
  NamedChain named;
  std::vector<Condition> conditions;
  for (const IncludeId id : crossing.chain) {
    named.chain.push_back(describeInclude(graph, id));
    conditions.push_back(graph.includes[id].condition);
  }
  named.entry = named.chain.back();
  named.condition = Condition::allOf(conditions).text();
  named.compiled = crossing.compiled;
  for (const FileId source : crossing.sources)
    named.sources.push_back(graph.pathOf(source));
  for (const BuildId build : crossing.builds)
    named.builds.push_back(graph.builds[build]);
  return named;
}

std::vector<NamedChain> findChains(const IncludeGraph& graph, const FileSet& from,
                                   const FileSet& to, const FileSet& ignored) {
  const Query query{
      [&](FileId file) { return from[file]; },
      [&](const Include& include) { return include.target != noId && to[include.target]; },
      [&](const Include& include) { return !ignored[include.target]; }};
  std::vector<NamedChain> chains;
  for (const Crossing& crossing : findCrossings(graph, findReach(graph, {query}, ignored).front()))
    chains.push_back(describeCrossing(graph, crossing));
  std::ranges::stable_sort(chains, {}, [](const NamedChain& named) {
    return std::pair(named.isLatent(), named.chain.size());
  });
  return chains;
}

} // namespace incmap
