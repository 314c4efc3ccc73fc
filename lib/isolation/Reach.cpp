#include "isolation/Reach.h"

#include "graph/BatchWalker.h"
#include "isolation/Variants.h"
#include "support/Collections.h"
#include "support/Path.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>
#include <map>
#include <set>

namespace incmap::inline isolation {
namespace {

/// Include ids are sorted by file, so a sorted subset has each file's includes together.
std::span<const IncludeId> includesFrom(FileId file, const std::vector<IncludeId>& includes,
                                        const IncludeGraph& graph) {
  const auto range = std::ranges::equal_range(
      includes, file, {}, [&](IncludeId id) { return graph.includes[id].file; });
  return {range.begin(), range.end()};
}

/// `includesOf(file)` gives the ids to consider.
template <typename IncludesOf>
std::vector<IncludeId> onChains(const std::vector<FileId>& starts, IncludesOf includesOf,
                                const IncludeGraph& graph, const Query& query) {
  constexpr uint32_t none = UINT32_MAX;
  struct Reached {
    FileId file;
    uint32_t lastWayIn = none;
    bool leadsToEntry = false;
  };
  struct WayIn {
    IncludeId include;
    uint32_t from = none;
    uint32_t previous = none; // Into the same file.
  };
  std::vector<Reached> files;
  llvm::DenseMap<FileId, uint32_t> places;
  const auto placeOf = [&](FileId file) {
    const auto [place, isNew] = places.try_emplace(file, files.size());
    if (isNew)
      files.push_back({file});
    return place->second;
  };
  std::ranges::for_each(starts, placeOf);

  std::vector<WayIn> ways;
  std::vector<IncludeId> useful;
  std::vector<uint32_t> leading;
  const auto markLeading = [&](uint32_t place) {
    if (!std::exchange(files[place].leadsToEntry, true))
      leading.push_back(place);
  };
  for (uint32_t next = 0; next < files.size(); ++next) {
    for (const IncludeId id : includesOf(files[next].file)) {
      const Include& include = graph.includes[id];
      if (include.disabled)
        continue;
      if (query.isEntry(include)) {
        useful.push_back(id);
        markLeading(next);
      } else if (include.target != noId && query.mayPass(include)) {
        const uint32_t target = placeOf(include.target);
        const auto way = static_cast<uint32_t>(ways.size());
        ways.push_back({id, next, std::exchange(files[target].lastWayIn, way)});
      }
    }
  }
  for (size_t next = 0; next < leading.size();) {
    for (uint32_t way = files[leading[next++]].lastWayIn; way != none; way = ways[way].previous) {
      useful.push_back(ways[way].include);
      markLeading(ways[way].from);
    }
  }
  std::ranges::sort(useful);
  return useful;
}

/// Of equally short chains, people read best one that starts in a source and has few conditions.
bool isPlainer(const Chain& a, const Chain& b, const IncludeGraph& graph) {
  if (a.size() != b.size())
    return a.size() < b.size();
  const auto startOf = [&](const Chain& chain) -> const std::string& {
    return graph.pathOf(graph.includes[chain.front()].file);
  };
  const auto endingOf = [&](const Chain& chain) {
    return llvm::StringRef(startOf(chain)).rsplit('.').second;
  };
  if (endingOf(a) != endingOf(b) && isCFamilySource(startOf(a)) != isCFamilySource(startOf(b)))
    return isCFamilySource(startOf(a));
  const auto conditionsIn = [&](const Chain& chain) {
    return std::ranges::count_if(
        chain, [&](IncludeId id) { return !graph.includes[id].condition.empty(); });
  };
  return conditionsIn(a) != conditionsIn(b) ? conditionsIn(a) < conditionsIn(b) : a < b;
}

std::vector<FileId> startsAmong(const std::vector<IncludeId>& includes, const IncludeGraph& graph,
                                const Query& query) {
  std::vector<FileId> starts;
  for (const IncludeId id : includes)
    if (const FileId file = graph.includes[id].file;
        (starts.empty() || starts.back() != file) && query.isStart(file))
      starts.push_back(file);

  return starts;
}

/// For each foreign file from which foreign files alone lead to an entry, the first step there.
llvm::DenseMap<FileId, IncludeId> foreignSteps(const std::vector<IncludeId>& includes,
                                               const IncludeGraph& graph, const Query& query) {
  llvm::DenseMap<FileId, IncludeId> steps;
  std::vector<IncludeId> found;
  std::multimap<FileId, IncludeId> leadingTo;
  for (const IncludeId id : includes) {
    const Include& include = graph.includes[id];
    if (query.isEditable(include))
      continue;
    if (query.isEntry(include))
      found.push_back(id);
    else
      leadingTo.emplace(include.target, id);
  }
  for (size_t next = 0; next < found.size(); ++next) {
    const FileId file = graph.includes[found[next]].file;
    if (steps.try_emplace(file, found[next]).second)
      for (auto [step, end] = leadingTo.equal_range(file); step != end; ++step)
        found.push_back(step->second);
  }
  return steps;
}

using UnitsByIncludes = std::map<std::vector<IncludeId>, std::vector<UnitId>>;

/// For each view, the queries for which it has an include that passes the test.
template <typename Test>
IdVector<ViewId, std::vector<uint32_t>> queriesByView(const IncludeGraph& graph,
                                                      const std::vector<Reach>& all, Test test) {
  llvm::DenseMap<IncludeId, std::vector<uint32_t>> byInclude;
  for (uint32_t index = 0; index < all.size(); ++index)
    for (const IncludeId id : all[index].written)
      if (test(all[index].query, graph.includes[id]))
        byInclude[id].push_back(index);
  IdVector<ViewId, std::vector<uint32_t>> byView(graph.views.size());
  for (const ViewId view : graph.views.ids()) {
    for (const IncludeId id : graph.views[view].includes)
      if (const auto queries = byInclude.find(id); queries != byInclude.end())
        llvm::append_range(byView[view], queries->second);
    sortUnique(byView[view]);
  }
  return byView;
}

/// For each query, the units grouped by which of its includes they take. A unit counts only if it
/// takes both ends of some chain, since nearly every unit takes some of the middle.
std::vector<UnitsByIncludes> groupUnits(const IncludeGraph& graph, const std::vector<Reach>& all) {
  const auto starting = queriesByView(graph, all, [](const Query& query, const Include& include) {
    return query.isStart(include.file);
  });
  const auto ending = queriesByView(graph, all, [](const Query& query, const Include& include) {
    return query.isEntry(include);
  });

  std::vector<UnitsByIncludes> groups(all.size());
  using Mask = BatchWalker::Mask;
  IdVector<IncludeId, Mask> taking(graph.includes.size());
  for (BatchWalker batch(graph); batch.next();) {
    llvm::DenseMap<uint32_t, std::pair<Mask, Mask>> ends; // By query.
    for (const ViewId view : batch.views()) {
      for (const uint32_t index : starting[view])
        ends[index].first |= batch.reaching(view);
      for (const uint32_t index : ending[view])
        ends[index].second |= batch.reaching(view);
      for (const IncludeId id : graph.views[view].includes)
        taking[id] |= batch.reaching(view);
    }
    for (const auto& [index, masks] : ends) {
      for (const UnitId unit : batch.unitsIn(masks.first & masks.second)) {
        std::vector<IncludeId> includes;
        std::ranges::copy_if(all[index].written, std::back_inserter(includes),
                             [&](IncludeId id) { return (taking[id] & batch.maskOf(unit)) != 0; });
        groups[index][includes].push_back(unit);
      }
    }
    for (const ViewId view : batch.views())
      for (const IncludeId id : graph.views[view].includes)
        taking[id] = 0;
  }
  return groups;
}

} // namespace

std::vector<IncludeId> chainsWithin(const std::vector<IncludeId>& includes,
                                    const IncludeGraph& graph, const Query& query) {
  const auto includesOf = [&](FileId file) { return includesFrom(file, includes, graph); };
  return onChains(startsAmong(includes, graph, query), includesOf, graph, query);
}

WaysBack::WaysBack(const std::vector<IncludeId>& includes, const IncludeGraph& graph,
                   const Query& query)
    : graph_(graph) {
  std::ranges::copy_if(includes, std::back_inserter(includes_),
                       [&](IncludeId id) { return !query.isEntry(graph.includes[id]); });
  std::ranges::sort(includes_, {},
                    [&](IncludeId id) { return std::pair(graph.includes[id].target, id); });
}

std::span<const IncludeId> WaysBack::into(FileId file) const {
  return std::ranges::equal_range(includes_, file, {},
                                  [&](IncludeId id) { return graph_.includes[id].target; });
}

std::vector<FileId> WaysBack::filesLeadingTo(FileId file) const {
  std::vector<FileId> files{file};
  llvm::DenseSet<FileId> found{file};
  for (size_t next = 0; next < files.size(); ++next)
    for (const IncludeId id : into(files[next]))
      if (found.insert(graph_.includes[id].file).second)
        files.push_back(graph_.includes[id].file);
  return files;
}

IncludeId crossingOf(const Chain& chain, const IncludeGraph& graph, const Query& query) {
  return *std::find_if(chain.rbegin(), chain.rend() - 1,
                       [&](IncludeId id) { return query.isEditable(graph.includes[id]); });
}

std::vector<IncludeId> writtenChains(const IncludeGraph& graph, const Query& query) {
  std::vector<FileId> starts;
  if (query.candidates)
    std::ranges::copy_if(*query.candidates, std::back_inserter(starts), query.isStart);
  else
    std::ranges::copy_if(graph.files.ids(), std::back_inserter(starts), query.isStart);
  const auto includesOf = [&](FileId file) {
    return std::views::transform(graph.includesOf(file),
                                 [&](const Include& include) { return graph.idOf(include); });
  };
  return onChains(starts, includesOf, graph, query);
}

std::vector<Reach> findReach(const IncludeGraph& graph, std::vector<Query> queries,
                             const FileSet& ignored) {
  std::vector<Reach> all;
  for (Query& query : queries) {
    std::vector<IncludeId> written = writtenChains(graph, query);
    all.push_back({std::move(query), std::move(written), {}});
  }
  if (std::ranges::all_of(all, [](const Reach& reach) { return reach.written.empty(); }))
    return all;

  const std::vector<UnitsByIncludes> groups = groupUnits(graph, all);
  const Variants variants(graph);
  for (size_t index = 0; index < all.size(); ++index) {
    Reach& reach = all[index];
    std::map<std::pair<bool, std::vector<IncludeId>>, std::vector<UnitId>> byRoutes;
    for (const auto& [taken, units] : groups[index]) {
      const std::vector<IncludeId> routes = chainsWithin(taken, graph, reach.query);
      if (routes.empty())
        continue;
      const auto isIgnored = [&](UnitId unit) { return ignored[graph.units[unit].source]; };
      for (const bool areIgnored : {false, true}) {
        std::vector<UnitId> some = units;
        std::erase_if(some, [&](UnitId unit) { return isIgnored(unit) != areIgnored; });
        if (!some.empty())
          llvm::append_range(byRoutes[{areIgnored, routes}], some);
      }
    }
    for (auto& [key, units] : byRoutes)
      reach.compiled.push_back({key.second, std::move(units), key.first});

    if (!variants.isAnyAmong(reach.written))
      continue;
    if (const std::vector<IncludeId> open =
            without(reach.written, variants.closedTo(reach.query.isStart));
        open.size() < reach.written.size())
      reach.written = chainsWithin(open, graph, reach.query);
  }
  return all;
}

std::vector<Chain> shortestChains(const IncludeGraph& graph, const Query& query,
                                  const std::vector<IncludeId>& includes, size_t most) {
  std::vector<FileId> files = startsAmong(includes, graph, query);
  llvm::DenseMap<FileId, Chain> best;
  for (const FileId start : files)
    best[start] = {};
  const llvm::DenseMap<FileId, IncludeId> onwards = foreignSteps(includes, graph, query);
  std::vector<Chain> chains;
  for (size_t next = 0; next < files.size(); ++next) {
    for (const IncludeId id : includesFrom(files[next], includes, graph)) {
      const Include& include = graph.includes[id];
      const Chain& way = best[files[next]];
      Chain chain;
      chain.reserve(way.size() + 1);
      chain.assign(way.begin(), way.end());
      chain.push_back(id);
      const bool isEntry = query.isEntry(include);
      if (query.isEditable(include) && (isEntry || onwards.count(include.target) != 0)) {
        Chain& whole = chains.emplace_back(chain);
        while (!query.isEntry(graph.includes[whole.back()]))
          whole.push_back(onwards.lookup(graph.includes[whole.back()].target));
        if (chains.size() == most)
          return chains;
      }
      if (isEntry)
        continue;
      if (const auto [known, isNew] = best.try_emplace(include.target, chain); isNew)
        files.push_back(include.target);
      else if (isPlainer(chain, known->second, graph))
        known->second = std::move(chain);
    }
  }
  return chains;
}

std::vector<Crossing> findCrossings(const IncludeGraph& graph, const Reach& reach) {
  // By directive, not by include: one line may lead to different headers in different units.
  using Directive = std::tuple<FileId, unsigned, FileId>;
  std::map<Directive, Crossing> crossings;
  const auto keyOf = [&](const Chain& chain) {
    const Include& entry = graph.includes[crossingOf(chain, graph, reach.query)];
    return Directive(entry.file, entry.line, entry.forced() ? entry.target : noId);
  };

  std::set<Directive> takenByOthers; // Than ignored units, which come last.
  for (const Routes& routes : reach.compiled) {
    for (Chain& chain : shortestChains(graph, reach.query, routes.includes)) {
      const Directive key = keyOf(chain);
      if (routes.ignored && takenByOthers.contains(key))
        continue;
      Crossing& crossing = crossings[key];
      if (!routes.ignored && !crossing.compiled)
        takenByOthers.insert(key);
      if (!std::exchange(crossing.compiled, true) || isPlainer(chain, crossing.chain, graph))
        crossing.chain = std::move(chain);
      for (const UnitId unit : routes.units) {
        crossing.sources.push_back(graph.units[unit].source);
        if (const BuildId build = graph.units[unit].build;
            !llvm::is_contained(crossing.builds, build))
          crossing.builds.push_back(build);
      }
    }
  }
  std::vector<IncludeId> unconditional = reach.written;
  std::erase_if(unconditional,
                [&](IncludeId id) { return !graph.includes[id].condition.isAlways(); });
  std::vector<Chain> written = shortestChains(graph, reach.query, unconditional);
  llvm::append_range(written, shortestChains(graph, reach.query, reach.written));
  const WaysBack ways(reach.written, graph, reach.query);
  for (Chain& chain : written) {
    const auto [entry, isLatent] = crossings.try_emplace(keyOf(chain));
    if (!isLatent)
      continue;
    for (const FileId file : ways.filesLeadingTo(std::get<0>(entry->first)))
      if (reach.query.isStart(file))
        entry->second.sources.push_back(file);
    entry->second.chain = std::move(chain);
  }

  std::vector<Crossing> sorted;
  for (auto& [key, crossing] : crossings) {
    crossing.directive = crossingOf(crossing.chain, graph, reach.query);
    sortUnique(crossing.sources);
    sortUnique(crossing.builds);
    sorted.push_back(std::move(crossing));
  }
  return sorted;
}

} // namespace incmap::inline isolation
