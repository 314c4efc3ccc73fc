// UnitSummary.h - Counts the units and explains those that were not fully scanned, folding repeats.
#pragma once

#include "graph/IncludeGraph.h"
#include "support/Diagnostic.h"

#include <functional>

namespace incmap::inline scan {

struct UnitSummary {
  size_t builds = 0;
  size_t total = 0;
  size_t skipped = 0;        // Nothing in them to check.
  size_t unchecked = 0;      // Not scanned, or not reliably.
  size_t missingHeaders = 0; // Scanned without some header, and so without its macros.
  Diagnostics diagnostics;
};

/// `isNeedless` is asked about the source of each unit that was not scanned. Such a unit only
/// counts as skipped.
UnitSummary summariseUnits(const IncludeGraph& graph,
                           const std::function<bool(const std::string&)>& isNeedless = {});

} // namespace incmap::inline scan
