// Divergences.h - Where what Doxygen draws today is not what the compiler does.
#pragma once

#include "freshness/DocsFindings.h"
#include "source/FileCache.h"

namespace incmap {

/// Looks only at files that the docs describe and that some unit reaches.
std::vector<Divergence> findDivergences(const IncludeLists& model, const IncludeGraph& compiled,
                                        FileCache& files);

} // namespace incmap
