// FileCycles.h - Cycles between files or stems, for `acyclic` with `between`.
//
// A stem is a source with the headers of its name. Cycles.h chooses what to blame, as it does for
// components. But one file includes another only once, so counts cannot tell which direction is the
// mistake. Instead the files are put in an order that few includes run against.
#pragma once

#include "isolation/Baseline.h"
#include "isolation/Policy.h"

namespace incmap::inline isolation {

/// Sorted. Leaves out what the rule's exceptions cover.
std::vector<IncludeId> includesOnCycles(const Rule& rule, const IncludeGraph& graph,
                                        const Policy& policy, const Ownership& ownership);

struct FileCycle {
  std::vector<std::string> names; // From the blamed include's target round to its file.
  std::vector<IncludeId> wayBack; // One include for each step between those.
};

/// Returns a shortest cycle for each of the includes that is to blame, and adds the other
/// directions to `wanted`.
std::map<IncludeId, FileCycle> blameFileCycles(const std::vector<IncludeId>& includes,
                                               const Rule& rule, const IncludeGraph& graph,
                                               const Ownership& ownership, const Baseline& baseline,
                                               std::set<WantedDependency>& wanted);

} // namespace incmap::inline isolation
