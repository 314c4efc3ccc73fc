// Pictures.h - Cuts a published graph and today's down to what changed.
//
// A real graph has hundreds of nodes and a thousand edges. The picture keeps every node that came
// or went, every edge that did so between nodes that stayed, and one way to each from the root.
#pragma once

#include "freshness/judge/Attribution.h"

namespace incmap::inline freshness {

/// `causes` are those of the graph, and `nodes` is what findNodeDifference() gave, if anything.
Picture makePicture(const Difference& difference, const NodeDifference& nodes,
                    const std::vector<Cause>& causes, const DocsContext& context);

} // namespace incmap::inline freshness
