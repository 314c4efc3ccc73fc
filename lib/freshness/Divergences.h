// Divergences.h - Where what Doxygen draws today is not what the compiler does.
//
// Docs can be perfectly fresh and still mislead: Doxygen may take another branch of an #if than the
// build, or link another header of the same name. Running Doxygen again would not help, so these
// are reported apart from stale graphs, each with the change to the Doxyfile that would mend it.
#pragma once

#include "doxygen/model/IncludeLists.h"
#include "freshness/DocsFindings.h"
#include "freshness/DoxygenSetup.h"
#include "graph/IncludeGraph.h"
#include "source/FileCache.h"

namespace incmap::inline freshness {

/// Looks only at files that the docs describe and that some unit reaches.
std::vector<Divergence> findDivergences(const IncludeLists& lists, const DoxygenSetup& setup,
                                        const IncludeGraph& compiled, FileCache& files);

} // namespace incmap::inline freshness
