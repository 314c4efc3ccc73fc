// Isolation.h - Checks the rules against a graph.
#pragma once

#include "graph/ChainJudge.h"
#include "isolation/Baseline.h"
#include "isolation/IsolationFindings.h"
#include "isolation/Policy.h"

namespace incmap::inline isolation {

/// The graph should hold the uncompiled includes too, or no chain will be found latent. The
/// baseline only decides where a cycle is blamed; nothing is marked as accepted here. Without a
/// judge, every latent chain counts as possible.
IsolationFindings checkIsolation(const IncludeGraph& graph, const Policy& policy,
                                 const Ownership& ownership, const Baseline& baseline = {},
                                 ChainJudge* judge = nullptr);

/// The same violations, without the cost of cuts and tables.
std::vector<Violation> findViolations(const IncludeGraph& graph, const Policy& policy,
                                      const Ownership& ownership, const Baseline& baseline,
                                      ChainJudge* judge = nullptr);

} // namespace incmap::inline isolation
