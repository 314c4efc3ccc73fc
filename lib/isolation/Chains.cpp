#include "isolation/Chains.h"

#include "graph/Condition.h"
#include "isolation/PossibleChains.h"

#include <algorithm>

namespace incmap {

Step describeInclude(const IncludeGraph& graph, IncludeId id) {
  const Include& include = graph.includes[id];
  return {graph.pathOf(include.file), include.line,
          include.spelling,           include.target != noId ? graph.pathOf(include.target) : "",
          include.condition.text(),   include.guessed};
}

NamedChain describeCrossing(const IncludeGraph& graph, const Crossing& crossing) {
  NamedChain named;
  std::vector<Condition> conditions;
  for (const IncludeId id : crossing.chain) {
    named.chain.push_back(describeInclude(graph, id));
    conditions.push_back(graph.includes[id].condition);
  }
  named.entry = describeInclude(graph, crossing.directive);
  named.witness = crossing.witness;
  named.condition = Condition::allOf(conditions).text();
  named.compiled = crossing.compiled;
  for (const FileId source : crossing.sources)
    named.sources.push_back(graph.pathOf(source));
  for (const BuildId build : crossing.builds)
    named.builds.push_back(graph.builds[build]);
  return named;
}

std::vector<NamedChain> findChains(const IncludeGraph& graph, Query query, const FileSet& ignored,
                                   ChainJudge& judge) {
  Reach reach = std::move(findReach(graph, {std::move(query)}, ignored).front());
  std::vector<Crossing> crossings = findCrossings(graph, reach);
  keepPossible(crossings, reach, graph, judge);
  std::vector<NamedChain> chains;
  chains.reserve(crossings.size());
  for (const Crossing& crossing : crossings)
    chains.push_back(describeCrossing(graph, crossing));
  std::ranges::stable_sort(chains, {}, [](const NamedChain& named) {
    return std::pair(named.isLatent(), named.chain.size());
  });
  return chains;
}

} // namespace incmap
