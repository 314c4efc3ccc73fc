// CompareGraphs.h - Says whether two graphs have the same nodes and edges.
//
// Layout, numbering and the order of includes do not count, and unlinked nodes in a map have no
// names, so this is graph isomorphism. Each node gets a colour, which is a hash of its link or
// label; nameless ones take theirs from their neighbours; and the sums of the colours are compared.
// Equal graphs always give equal sums, so each function answers "differs" only with proof.
#pragma once

#include "doxygen/model/DrawGraph.h"
#include "freshness/narrow/PublishedLists.h"

namespace incmap::inline freshness {

enum class Likeness : uint8_t {
  Same,
  OtherNodes,
  OtherEdges,
  OtherOrder, // No order of today's includes would give the map's order, so the edges differ.
};

Likeness compare(const PublishedGraph& graph, const Drawing& drawing,
                 const PublishedLists& published);
Likeness compare(const Drawing& before, const Drawing& after);

/// What Doxygen may draw when some entries are in doubt. Both are drawn without limits.
struct DrawingBounds {
  Drawing least;            // From only the certain entries.
  Drawing most;             // From every outcome.
  bool mayBeCutOff = false; // The published graph may then lack parts of `least`.
  bool mostIsLoose = false; // Even `most` may lack parts.
};

bool isWithinBounds(const PublishedGraph& graph, const DrawingBounds& bounds,
                    const PublishedLists& published);

} // namespace incmap::inline freshness
