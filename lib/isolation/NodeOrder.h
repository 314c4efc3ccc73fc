// NodeOrder.h - An order of a graph's nodes that few edges run against. The best is NP-hard to
// find.
#pragma once

#include "isolation/Cycles.h"

namespace incmap::inline isolation {

/// Returns the place of each node, such that few includes lead to an earlier one. Of two like
/// nodes, the one that has fewer `users` comes first.
std::map<ComponentId, double> orderNodes(const std::vector<ComponentEdge>& edges,
                                         const IdVector<ComponentId, size_t>& users);

} // namespace incmap::inline isolation
