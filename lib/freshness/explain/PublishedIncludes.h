// PublishedIncludes.h - Which includes the docs show, so that a violation can say whether it is
// there for all to see.
#pragma once

#include "freshness/judge/Comparison.h"

namespace incmap::inline freshness {

/// Without a published list, an include counts if one graph has both its ends and none of the
/// `edits` proves that it was added.
PublishedIncludes findPublishedIncludes(const std::vector<Comparison>& comparisons,
                                        const EditSet& edits, const DocsContext& context);

} // namespace incmap::inline freshness
