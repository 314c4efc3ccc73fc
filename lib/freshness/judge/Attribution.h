// Attribution.h - Finds the edits that lie behind each graph that differs.
//
// One added line in a shared header can spoil hundreds of graphs, and people want the line. Edits
// come from the published lists where there are any, and otherwise from what the differing graphs
// themselves prove. A graph is attributed to each edit that starts at a file drawn in it both then
// and now. If there is none, Guesses.h finds the likeliest.
#pragma once

#include "freshness/compare/LineUp.h"
#include "freshness/judge/Comparison.h"

namespace incmap::inline freshness {

struct Difference {
  const Comparison* comparison = nullptr;
  Drawing now;             // Empty if the root is gone.
  std::vector<Edit> edits; // At least one. All that follows from a file's coming or going is one.
  std::optional<Parting> parting; // For a map without edges.
};

struct Attribution {
  /// Small graphs first: they hold the edits that large ones inherit.
  std::vector<Difference> differences;
  /// From the lists and from the graphs.
  EditSet edits;
};

/// The result refers to the comparisons, which all differ, and to the context.
Attribution attribute(const std::vector<const Comparison*>& differing, const DocsContext& context);

} // namespace incmap::inline freshness
