// Selection.h - Picks the includes around some files.
#pragma once

#include "graph/IncludeGraph.h"

namespace incmap::inline graph {

struct Selection {
  std::vector<FileId> focus; // Empty for the whole project.
  bool reverse = false;      // What leads to the focus, instead of what it leads to.
  unsigned depth = 0;        // In includes from the focus; 0 for no limit.
};

/// Directives in project files, sorted. From a compiled focus it follows only what a unit that has
/// the focus really takes, and lists without following the other directives in those files.
std::vector<IncludeId> selectIncludes(const IncludeGraph& graph, const Selection& selection);

} // namespace incmap::inline graph
