// IdleSettings.h - Finds the parts of a configuration that do nothing.
//
// A mistyped pattern or a rule about an empty component raises no error by itself: it only finds no
// violation, for ever. An exception or a permission that nothing uses any more lets the old
// dependency come back unseen. So each is named, on its line of the configuration.
#pragma once

#include "isolation/Policy.h"

namespace incmap::inline isolation {

/// Patterns that match no file, and components that are left with none.
Diagnostics findIdleComponents(const IncludeGraph& graph, const Policy& policy,
                               const Ownership& ownership);

/// The optional components that this checkout lacks.
std::vector<ComponentId> absentComponents(const IncludeGraph& graph, const Policy& policy);

/// Rules that no include could break. Each is a gap, unless `optional` explains it.
Diagnostics findIdleRules(const Policy& policy, const Ownership& ownership,
                          const std::vector<ComponentId>& absent);

/// Exceptions that excuse nothing and permissions that nothing needs, in any build.
Diagnostics findIdleAllowances(const IncludeGraph& graph, const Policy& policy,
                               const Ownership& ownership, const std::vector<ComponentId>& absent);

} // namespace incmap::inline isolation
