// PossibleChains.h - Keeps the latent chains that some build could compile.
//
// The shortest chain to a directive may be impossible and a longer one possible, and there may be
// too many chains to try each. So the judge is asked about a start and an end, and finds the way.
#pragma once

#include "graph/ChainJudge.h"
#include "isolation/Reach.h"

namespace incmap::inline isolation {

/// Gives each latent crossing a chain that is possible, and its witness. Removes those that have
/// none, from `reach` too, and returns whether there were any.
bool keepPossible(std::vector<Crossing>& crossings, Reach& reach, const IncludeGraph& graph,
                  ChainJudge& judge);

} // namespace incmap::inline isolation
