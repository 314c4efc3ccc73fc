// Chains.h - Crossings spelled out in names, and the `why` question.
#pragma once

#include "graph/ChainJudge.h"
#include "isolation/IsolationFindings.h"
#include "isolation/Reach.h"

namespace incmap {

Step describeInclude(const IncludeGraph& graph, IncludeId id);
NamedChain describeCrossing(const IncludeGraph& graph, const Crossing& crossing);

/// Compiled chains come first, then the shorter ones. Those that no build could compile are left
/// out.
std::vector<NamedChain> findChains(const IncludeGraph& graph, Query query, const FileSet& ignored,
                                   ChainJudge& judge);

} // namespace incmap
