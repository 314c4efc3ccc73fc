// Loosenings.h - A change is checked by its own rules and baseline, so a reviewer has to be told
// where it loosens them.
#pragma once

#include "project/PastState.h"

namespace incmap::inline check {

/// Those of `today` that the base's baseline lacks. A baseline that git does not track has none.
Baseline entriesAddedSince(const PastState& base, const ProjectSpec& project,
                           const Baseline& today);

/// `graph` is today's.
Diagnostics findLoosenings(const PastState& base, const ProjectSpec& project,
                           const IncludeGraph& graph, const Baseline& added);

} // namespace incmap::inline check
