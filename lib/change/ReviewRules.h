// ReviewRules.h - What a change does to the isolation of components.
#pragma once

#include "change/SourceEdits.h"
#include "isolation/Baseline.h"

namespace incmap::inline change {

/// One state, under today's rules and its own diagrams.
struct RuledGraph {
  const Policy& policy;
  const IncludeGraph& graph;
  const Ownership& ownership;
  IsolationFindings& findings;
};

/// Sets the provenance of each violation and fault in `after`, and fills in the dependencies, the
/// reach and the resolved violations of `change`.
void reviewRules(const RuledGraph& before, const RuledGraph& after, const Renames& renames,
                 const SourceEdits& edits, ChangeFindings& change);

/// Adds how the base blames its cycles, so that today's blame falls on what is new.
Baseline withCyclesOf(const IsolationFindings& base, Baseline baseline);

/// With its files under their new names.
Baseline renamed(const Baseline& baseline, const Renames& renames);

} // namespace incmap::inline change
