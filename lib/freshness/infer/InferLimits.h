// InferLimits.h - The node and depth limits that the docs were drawn with.
//
// Under the wrong limit every large graph looks stale. But an include added at the far end of a
// graph looks just like a limit, so a search that took whatever fits would hide edits. Other limits
// are tried by redrawing the docs' own lists, and are taken only if they explain more graphs and
// spoil none, and if either the docs prove them or no Doxyfile says otherwise.
#pragma once

#include "doxygen/model/DrawGraph.h"
#include "freshness/narrow/PublishedLists.h"

namespace incmap::inline freshness {

/// `drawer` draws the published lists. Returns the setup's own limits unless others are better.
GraphLimits inferLimits(const IndexedDocs& docs, const DoxygenSetup& setup,
                        const PublishedLists& published, const GraphDrawer& drawer,
                        const Workers& workers);

} // namespace incmap::inline freshness
