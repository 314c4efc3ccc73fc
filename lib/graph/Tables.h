// Tables.h - Reorders and thins the tables of an IncludeGraph, and renumbers what refers to them.
#pragma once

#include "graph/BatchWalker.h"

namespace incmap::inline graph {

/// Sorts every table but the units, as IncludeGraph promises. Quick if few rows were added.
void sortTables(IncludeGraph& graph);

/// Drops the other views, and then all that no view or unit refers to. No unit may name one.
void keepOnlyViews(IncludeGraph& graph, const ViewSet& kept);

} // namespace incmap::inline graph
