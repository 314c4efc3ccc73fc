// Reach.h - The chains from one set of files to another, unit by unit.
//
// The graph of all directives narrows a query to the few includes that could matter. Each unit
// is then cut down to those, and units that come out alike are searched once.
#pragma once

#include "graph/IncludeGraph.h"
#include "graph/Witness.h"

#include <functional>

namespace incmap::inline isolation {

struct Query {
  std::function<bool(FileId)> isStart;
  /// Whether the directive enters what is forbidden. A chain ends at the first that does.
  std::function<bool(const Include&)> isEntry;
  /// Whether a chain may take the directive on its way.
  std::function<bool(const Include&)> mayPass;
  /// If set, marks the files that are not the project's to edit. Where a chain ends in a run of
  /// those, it crosses over at the directive that leads into the run.
  std::function<bool(FileId)> isForeign = {};
  /// If set, every start is among these, which spares asking of all files.
  std::shared_ptr<const std::vector<FileId>> candidates = {};

  bool isEditable(const Include& include) const { return !isForeign || !isForeign(include.file); }
};

using Chain = std::vector<IncludeId>;

/// The includes that lie on some chain, for units in which these are the same.
struct Routes {
  std::vector<IncludeId> includes; // Sorted.
  std::vector<UnitId> units;
  bool ignored = false; // Whether the sources of these units are.
};

struct Reach {
  Query query;
  std::vector<IncludeId> written; // On some chain that the sources allow.
  std::vector<Routes> compiled;   // Those of ignored units come last.
};

/// One directive that enters the forbidden set.
struct Crossing {
  Chain chain; // A shortest one through that directive.
  IncludeId directive = noId;
  bool compiled = false;
  /// Of the units that follow it; if none does, the files it starts from. Ignored sources are
  /// listed only if there are no others.
  std::vector<FileId> sources;
  std::vector<BuildId> builds = {};
  Witness witness = {};
  std::optional<bool> isInEveryBuild = {}; // As a ChainJudge says, of a latent one.
};

/// Every unit counts, even one whose source is `ignored`: it still compiles the files of others.
std::vector<Reach> findReach(const IncludeGraph& graph, std::vector<Query> queries,
                             const FileSet& ignored);

/// The includes that lie on some chain through the sources, compiled or not. Sorted.
std::vector<IncludeId> writtenChains(const IncludeGraph& graph, const Query& query);

/// In the order of the directives. A latent one has a chain without conditions if there is one.
std::vector<Crossing> findCrossings(const IncludeGraph& graph, const Reach& reach);

/// Of sorted includes, those that still lie on a chain.
std::vector<IncludeId> chainsWithin(const std::vector<IncludeId>& includes,
                                    const IncludeGraph& graph, const Query& query);

/// Those of some includes that are no entries, by their targets.
class WaysBack {
public:
  WaysBack(const std::vector<IncludeId>& includes, const IncludeGraph& graph, const Query& query);

  std::span<const IncludeId> into(FileId file) const;
  /// `file`, and the files from which `includes` lead to it. The nearest come first.
  std::vector<FileId> filesLeadingTo(FileId file) const;

private:
  const IncludeGraph& graph_;
  std::vector<IncludeId> includes_;
};

/// The directive at which the chain crosses over: its last in an editable file.
IncludeId crossingOf(const Chain& chain, const IncludeGraph& graph, const Query& query);

/// A shortest chain through each crossing among `includes`, which are sorted. The crossings that
/// lie nearest a start come first, and there are at most `most`.
std::vector<Chain> shortestChains(const IncludeGraph& graph, const Query& query,
                                  const std::vector<IncludeId>& includes, size_t most = SIZE_MAX);

} // namespace incmap::inline isolation
