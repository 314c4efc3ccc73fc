// Solution.h - What a solver finds, and the budget that it works within.
#pragma once

#include "latent/Terms.h"

#include <optional>

namespace incmap::inline latent {

/// Work is counted in steps of some tens of nanoseconds, and never in seconds, so that every
/// machine gives the same answer. The walks and the solvers of one set of questions share this
/// many.
constexpr size_t stepsInAll = 200'000'000;

/// With neither field set, the question is left open.
struct Solution {
  std::optional<Model> model = {};
  bool isImpossible = false; // That is proven.
};

} // namespace incmap::inline latent
