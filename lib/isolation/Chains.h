// Chains.h - Crossings spelled out in names, and the `why` question.
#pragma once

#include "isolation/IsolationFindings.h"
#include "isolation/Reach.h"

namespace incmap {

Step describeInclude(const IncludeGraph& graph, IncludeId id);
NamedChain describeCrossing(const IncludeGraph& graph, const Crossing& crossing);

/// The sets are indexed by file. Compiled paths come first, then the shorter ones.
std::vector<NamedChain> findChains(const IncludeGraph& graph, const std::vector<bool>& from,
                                   const std::vector<bool>& to, const std::vector<bool>& ignored);

} // namespace incmap
