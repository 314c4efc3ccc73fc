// Weighing.h - The costs of a state's builds, what a change adds to them, and the budgets for that.
#pragma once

#include "change/Renames.h"
#include "check/Report.h"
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

/// A state, and StateGraph::whole of it.
struct WeighedState {
  const State& state;
  const IncludeGraph& whole;
};

/// `change` has its added and removed includes.
InputChange weighChange(const WeighedState& before, const WeighedState& after,
                        const Renames& renames, const ChangeFindings& change,
                        const Workers& workers);

/// Adds a violation for each budget that the report's change exceeds.
void applyBudgets(Report& report, const Policy& policy);

} // namespace incmap::inline check
