// Extent.h - How far a violation goes: who follows it, where it leads, and under what conditions.
//
// A violation is one directive, and a change can do harm without adding another: it can make one
// more source follow that directive, or hang more of the forbidden component behind it. So two
// states are compared by extent. Every name in an extent is the one that the file has today.
#pragma once

#include "change/Renames.h"
#include "isolation/IsolationFindings.h"
#include "isolation/RuleQueries.h"

#include <map>

namespace incmap::inline change {

/// The operands of a condition's `&&`, by a text that leaves out how they were written.
using Conjuncts = std::map<std::string, Condition>;

/// One directive on a chain.
struct RouteStep {
  std::string file;
  std::string spelling;
  std::string target;
  bool isStart = false; // Its file is one of the component's that the rule binds.
  bool isEntry = false;
};

/// Lists of names are sorted.
struct Extent {
  Violation violation; // Under the names of its own graph.
  std::string file;    // Of the entry.
  std::string target;  // Of the entry; its spelling if it leads nowhere.
  std::vector<std::string> compiledSources = {};
  /// Each file from which a chain starts, built or not, with what all its chains need.
  std::map<std::string, Conjuncts> starts = {};
  std::vector<std::string> reached = {}; // The files of the forbidden component.
  std::vector<RouteStep> routes = {};
};

/// The violations of one graph. It refers to all that it was given.
class Extents {
public:
  Extents(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership,
          const Renames& toToday, const std::vector<Violation>& violations);

  /// In the order of the violations.
  const std::vector<Extent>& all() const { return all_; }
  /// One of the violation's chains in a unit of `source`. Empty if there is none.
  std::optional<NamedChain> chainIn(const std::string& source, const Violation& violation) const;

private:
  struct Search {
    ComponentId to = noId;
    Reach reach;
    std::multimap<FileId, IncludeId> leadingTo = {};
  };
  using Pair = std::array<std::string, 3>; // The rule and the two components.

  Extent measure(const Violation& violation) const;
  std::map<FileId, Conjuncts> needsOnTheWay(const std::vector<IncludeId>& entries,
                                            const Search& search) const;
  std::vector<std::string> filesReached(const std::vector<IncludeId>& entries, bool isCompiled,
                                        ComponentId component) const;
  std::vector<std::string> sourcesOf(const Violation& violation,
                                     const std::vector<IncludeId>& entries,
                                     const Search& search) const;
  bool isEntryOf(IncludeId id, const Violation& violation) const;
  std::string nameToday(FileId file) const { return toToday_.after(graph_.pathOf(file)); }

  const IncludeGraph& graph_;
  const Ownership& ownership_;
  const Renames& toToday_;
  std::map<Pair, Search> searches_;
  bool includesSources_ = false; // Some unit does.
  std::vector<Extent> all_;
};

} // namespace incmap::inline change
