// NodeDifferences.h - Names the nodes that only the published graph has, or only today's.
//
// A map leaves its unlinked nodes nameless. If the docs' own lists give that map, they supply the
// names. Otherwise all that is known is how many more one side has.
#pragma once

#include "freshness/judge/Attribution.h"

namespace incmap::inline freshness {

NodeDifference findNodeDifference(const Difference& difference, const DocsContext& context);

} // namespace incmap::inline freshness
