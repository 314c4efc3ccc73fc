// MapOrder.h - What the numbers and the order of a node-only map say about its edges.
//
// Nodes are numbered in depth-first order, and areas are sorted by lowest-numbered parent, then by
// number. Predicting that sequence from the sources would call reordered includes stale, so this
// asks instead whether any order of the includes could have given it.
#pragma once

#include "doxygen/model/DrawGraph.h"
#include "doxygen/output/PublishedGraph.h"

namespace incmap::inline freshness {

/// The map and the drawing have the same linked nodes and equally many unlinked ones, which are
/// leaves. `pages` gives each area's page, or "" for none. False is proof; true is not.
bool couldGiveOrder(const Drawing& drawing, const PublishedGraph& map,
                    const std::vector<std::string_view>& pages);

} // namespace incmap::inline freshness
