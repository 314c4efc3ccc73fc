// Cuts.h - The fewest directives whose removal ends every chain of a Reach.
#pragma once

#include "isolation/Reach.h"

namespace incmap {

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

} // namespace incmap
