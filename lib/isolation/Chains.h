// Chains.h - Crossings spelled out in names, and the `why` question.
#pragma once

#include "isolation/IsolationFindings.h"
#include "isolation/Reach.h"

namespace incmap {

Step describeInclude(const IncludeGraph& graph, IncludeId id);
NamedChain describeCrossing(const IncludeGraph& graph, const Crossing& crossing);

/// Compiled chains come first, then the shorter ones.
std::vector<NamedChain> findChains(const IncludeGraph& graph, const FileSet& from,
                                   const FileSet& to, const FileSet& ignored);

} // namespace incmap
