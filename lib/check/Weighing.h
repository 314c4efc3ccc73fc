// Weighing.h - The costs of a state's builds.
#pragma once

#include "cost/Costs.h"
#include "project/State.h"

namespace incmap::inline check {

/// The same state, but its graph has every file that a unit reads, and comes from commands alone.
State withWholeInput(State state);

/// The graph is that of a state from withWholeInput().
Costs weighGraph(const IncludeGraph& graph, const State& state, const Workers& workers,
                 const std::vector<FileId>& named = {});

/// Scans the state's builds for that.
Costs weighState(const ProjectSpec& project, const State& state, const Services& services);

struct CostFindings {
  Costs costs;
  Diagnostics diagnostics;
};

/// For `incmap cost`. Each of the `names` is a file or a folder.
CostFindings checkCosts(const std::vector<std::string>& names, const ProjectSpec& project,
                        const State& state, const Services& services);

} // namespace incmap::inline check
