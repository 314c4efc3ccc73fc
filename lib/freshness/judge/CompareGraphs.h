// CompareGraphs.h - Says whether two graphs have the same nodes and edges. Layout, numbering and
// the order of includes do not count, and each function answers "differs" only with proof.
#pragma once

#include "freshness/narrow/PublishedLists.h"

namespace incmap {

enum class Likeness : uint8_t {
  Same,
  OtherNodes,
  OtherEdges,
  OtherOrder, // No order of today's includes would give the map's order, so the edges differ.
};

Likeness compare(const PublishedGraph& published, const Drawing& drawing, const Past& past);
Likeness compare(const Drawing& before, const Drawing& after);

/// `least` and `most` are drawn without limits, from only the certain links and from all.
/// `mostIsLoose` if even `most` may lack parts.
bool isWithinBounds(const PublishedGraph& published, const Drawing& least, const Drawing& most,
                    bool mayBeCut, bool mostIsLoose, const Past& past);

/// The page that a node links to, as drawings name it; empty if it counts as unlinked.
std::string_view linkedPageOf(const PublishedNode& node, const Past& past);

} // namespace incmap
