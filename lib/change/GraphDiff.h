// GraphDiff.h - What changed between two saved graphs, in the terms that `diff` uses for docs.
#pragma once

#include "doxygen/output/Diff.h"
#include "graph/IncludeGraph.h"

namespace incmap::inline change {

/// One item for each file whose includes differ. A directive that only moved is no difference.
DocsChange diffIncludeGraphs(const IncludeGraph& before, const IncludeGraph& after);

} // namespace incmap::inline change
