#include "isolation/Chains.h"

#include "graph/Condition.h"
#include "isolation/PossibleChains.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap::inline isolation {
namespace {

NamedChain describeSteps(const IncludeGraph& graph, const Crossing& crossing) {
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
  named.isUnbuilt = !crossing.compiled && crossing.isInEveryBuild.value_or(named.condition.empty());
  for (const BuildId build : crossing.builds)
    named.builds.push_back(graph.builds[build]);
  return named;
}

} // namespace

Step describeInclude(const IncludeGraph& graph, IncludeId id) {
  const Include& include = graph.includes[id];
  return {graph.pathOf(include.file), include.line,
          include.spelling.str(),     include.target != noId ? graph.pathOf(include.target) : "",
          include.condition.text(),   include.guessed};
}

std::vector<NamedChain> describeCrossings(const IncludeGraph& graph,
                                          const std::vector<Crossing>& crossings) {
  llvm::DenseMap<llvm::ArrayRef<FileId>, SharedList<std::string>> sources;
  std::vector<NamedChain> chains;
  chains.reserve(crossings.size());
  for (const Crossing& crossing : crossings) {
    const auto [known, isNew] = sources.try_emplace(crossing.sources);
    if (isNew) {
      const auto names =
          llvm::map_range(crossing.sources, [&](FileId file) { return graph.pathOf(file); });
      known->second = std::vector<std::string>(names.begin(), names.end());
    }
    chains.emplace_back(describeSteps(graph, crossing)).sources = known->second;
  }
  return chains;
}

std::vector<NamedChain> findChains(const IncludeGraph& graph, Query query, const FileSet& ignored,
                                   ChainJudge& judge) {
  Reach reach = std::move(findReach(graph, {std::move(query)}, ignored).front());
  std::vector<Crossing> crossings = findCrossings(graph, reach);
  keepPossible(crossings, reach, graph, judge);
  std::vector<NamedChain> chains = describeCrossings(graph, crossings);
  std::ranges::stable_sort(chains, {}, [](const NamedChain& named) {
    return std::pair(named.isLatent(), named.chain.size());
  });
  return chains;
}

} // namespace incmap::inline isolation
