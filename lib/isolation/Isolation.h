// Isolation.h - Checks the rules against a graph.
#pragma once

#include "isolation/IsolationFindings.h"
#include "isolation/Policy.h"

namespace incmap {

/// The graph should hold the uncompiled includes too, or no chain will be found latent.
IsolationFindings checkIsolation(const IncludeGraph& graph, const Policy& policy,
                                 const Ownership& ownership);

} // namespace incmap
