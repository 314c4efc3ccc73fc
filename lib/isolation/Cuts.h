// Cuts.h - The fewest directives whose removal ends every chain of a Reach.
//
// A leak through a shared header shows as dozens of chains, and people want the one or two lines to
// delete. That is a minimum cut; Cuts.cpp says how it is found when units differ.
#pragma once

#include "isolation/Reach.h"

namespace incmap::inline isolation {

struct CutDirective {
  IncludeId include = noId;
  size_t sources = 0; // Whose chains pass through it.
  size_t frees = 0;   // Of those, the ones that its removal alone would free.
};

struct Cut {
  std::vector<CutDirective> directives;
  /// False if the search for a smaller one ran out of steps. The cut works all the same.
  bool minimal = true;
};

/// Ends the compiled chains or, if there are none, the latent ones.
Cut findCut(const IncludeGraph& graph, const Reach& reach);

} // namespace incmap::inline isolation
