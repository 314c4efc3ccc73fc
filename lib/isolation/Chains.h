// Chains.h - Crossings spelled out in names, and the `why` question.
#pragma once

#include "graph/ChainJudge.h"
#include "isolation/IsolationFindings.h"
#include "isolation/Reach.h"

namespace incmap::inline isolation {

Step describeInclude(const IncludeGraph& graph, IncludeId id);
/// One for each. Those that have the same sources share their names.
std::vector<NamedChain> describeCrossings(const IncludeGraph& graph,
                                          const std::vector<Crossing>& crossings);

/// Compiled chains come first, then the shorter ones. Those that no build could compile are left
/// out.
std::vector<NamedChain> findChains(const IncludeGraph& graph, Query query, const FileSet& ignored,
                                   ChainJudge& judge);

} // namespace incmap::inline isolation
