// Dispatchers.h - Computed includes through which many parts of a project each reach their own.
//
// Linux has `#include TRACE_INCLUDE(TRACE_INCLUDE_FILE)`, which names another header in almost
// every unit. In the graph of all includes such a line joins everything to everything, and
// following its macros for all command lines at once does not end in good time. So searches treat
// it apart.
#pragma once

#include "graph/IncludeGraph.h"

namespace incmap::inline graph {

inline constexpr size_t mostTargetsWithoutDispatch = 8;

/// The includes of each directive that units take with more spellings than that. Sorted.
std::vector<IncludeId> findDispatched(const IncludeGraph& graph);

} // namespace incmap::inline graph
