// LineUp.h - Finds where a map without edges parts from today's graph, and the likeliest edit.
//
// Such a map names neither its edges nor its unlinked nodes, but it numbers the nodes in the order
// of a depth-first walk along the include lists. Walking today's lists in the same way gives the
// same sequence up to the first change, which points to the headers that were open at that place.
// Undoing one include in each of them in turn, and drawing again, shows which edit brings the map
// back. Reordered includes can give the same picture, so the result is likely and not proven.
#pragma once

#include "freshness/narrow/Edits.h"

#include <functional>

namespace incmap::inline freshness {

struct Parting {
  DocFileId under = noId; // The header whose list differs there.
  DocFileId after = noId; // The last linked node on which both agree; it may be that header.
};

struct LineUp {
  std::optional<Parting> parting; // Empty if the sequences are equal.
  std::vector<Edit> edits;        // Empty unless undoing these gives the map.
};

/// For an include graph with Evidence::Nodes. `drawer` draws `today`. An edit in a file that
/// `isSuspect` declines is chosen only if it fits the map better than any other. The additions
/// among `known` are undone first, and are not in the result.
LineUp lineUp(const PublishedGraph& map, DocFileId root, GraphLimits limits,
              const IncludeLists& today, const GraphDrawer& drawer, const PublishedLists& published,
              const std::function<bool(DocFileId)>& isSuspect,
              std::span<const Edit* const> known = {});

} // namespace incmap::inline freshness
