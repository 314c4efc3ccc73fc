// MapAudit.h - Checks the rules against published graphs alone, with no build and no sources.
#pragma once

#include "isolation/Isolation.h"

namespace incmap::inline isolation {

/// The graph is as toIncludeGraph gives it: a file may be only a base name, and the parts that a
/// map hides are files whose names start with unknownFilePrefix.
IsolationFindings auditPublished(const IncludeGraph& graph, const Policy& policy,
                                 const Baseline& baseline);

} // namespace incmap::inline isolation
