// Callouts.h - A change is checked by its own rules and baseline, so a reviewer has to be told
// where it loosens them.
#pragma once

#include "tool/PastProject.h"

namespace incmap {

/// Those of `today` that the base's baseline lacks. A baseline that git does not track has none.
Baseline entriesAddedSince(const PastProject& base, const Workspace& workspace,
                           const Baseline& today);

/// `graph` is today's.
Diagnostics findCallouts(const PastProject& base, const Workspace& workspace,
                         const IncludeGraph& graph, const Baseline& added);

} // namespace incmap
