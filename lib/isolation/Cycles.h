// Cycles.h - Which dependencies between components are to blame for their cycles.
//
// Every include along a cycle is part of it, but most are wanted. With nothing else to go by, the
// dependencies with the most includes are taken as wanted, and those that close a cycle with them
// are blamed. Weights shift with every edit, though, so a baseline overrules them: it records which
// dependencies were wanted and which were blamed. Blame then stays where it was, and a cycle that
// has a dependency that the baseline does not know is blamed on that one.
#pragma once

#include "isolation/Policy.h"

namespace incmap::inline isolation {

/// That one component reaches another.
struct ComponentEdge {
  /// What the baseline says of it. Edges are taken up in this order.
  enum class Standing : uint8_t { Wanted, Blamed, New };

  ComponentId from = noId;
  ComponentId to = noId;
  size_t compiled = 0; // Of its includes.
  size_t includes = 0;
  Standing standing = Standing::Wanted;
  bool runsBack = false; // Against the usual direction. This counts for more than its includes.
};

struct Blame {
  std::vector<ComponentId> wayBack; // From `to` to `from`. Empty if the edge is not blamed.
  bool wayBackIsCompiled = false;
};

/// One item for each edge. Those that are not blamed form no cycle. The way back keeps to those if
/// it can, unless it is to be the shortest.
std::vector<Blame> blameCycles(const std::vector<ComponentEdge>& edges, bool shortest = false);

} // namespace incmap::inline isolation
