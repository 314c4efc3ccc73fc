// Reach.h - The chains from one set of files to another, unit by unit.
//
// The graph of all directives narrows a query to the few includes that could matter. Each unit
// is then cut down to those, and units that come out alike are searched once.
#pragma once

#include "graph/IncludeGraph.h"

#include <functional>

namespace incmap {

struct Query {
  std::function<bool(FileId)> isStart;
  /// Whether the directive enters what is forbidden. A chain ends at the first that does.
  std::function<bool(const Include&)> isEntry;
  /// Whether a chain may take the directive on its way.
  std::function<bool(const Include&)> mayPass;
};

using Chain = std::vector<IncludeId>;

/// The includes that lie on some chain, for units in which these are the same.
struct Routes {
  std::vector<IncludeId> includes; // Sorted.
  std::vector<UnitId> units;
};

struct Reach {
  Query query;
  std::vector<IncludeId> written; // On some chain through the sources, compiled or not.
  std::vector<Routes> compiled;
};

/// One directive that enters the forbidden set.
struct Crossing {
  Chain chain; // A shortest one, which ends in that directive.
  bool compiled = false;
  std::vector<FileId>
      sources; // Of the units that follow it; if none does, the files it starts from.
  std::vector<BuildId> builds = {};
};

/// Units whose source is `ignored` take no part, nor does what they reach only through such files.
std::vector<Reach> findReach(const IncludeGraph& graph, std::vector<Query> queries,
                             const FileSet& ignored);

/// In the order of the directives.
std::vector<Crossing> findCrossings(const IncludeGraph& graph, const Reach& reach);

/// A shortest chain to each entry among `includes`, which are sorted. Shorter chains come first.
std::vector<Chain> shortestChains(const IncludeGraph& graph, const Query& query,
                                  const std::vector<IncludeId>& includes);

} // namespace incmap
