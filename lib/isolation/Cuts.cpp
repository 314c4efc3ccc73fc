// A minimum cut of all units' routes together ends every chain. But together they may hold chains
// that no unit follows, so a smaller cut may do. Finding that one is NP-hard; a bounded search
// does it, with chains that share no directive as the lower bound.
#include "isolation/Cuts.h"

#include "support/Collections.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

namespace incmap::inline isolation {
namespace {

/// A line, named by the first of its includes: it may have several targets.
IncludeId directiveOf(const IncludeGraph& graph, IncludeId id) {
  const Include& include = graph.includes[id];
  const auto isOnItsLine = [&](const Include& other) {
    return other.file == include.file && other.line == include.line;
  };
  while (!include.forced() && id.index() > 0 &&
         isOnItsLine(graph.includes[IncludeId(id.index() - 1)]))
    id = IncludeId(id.index() - 1);
  return id;
}

/// Edmonds-Karp, on a network where only directives have a limit.
class Network {
public:
  Network(const IncludeGraph& graph, const Query& query, const std::vector<IncludeId>& includes)
      : arcsOf_(2) {
    std::map<FileId, size_t> files;
    const auto nodeOf = [&](FileId file) {
      if (query.isStart(file))
        return source;
      const auto [known, isNew] = files.try_emplace(file, arcsOf_.size());
      if (isNew)
        arcsOf_.emplace_back();
      return known->second;
    };
    for (const IncludeId id : includes) {
      const Include& include = graph.includes[id];
      const size_t from = nodeOf(include.file);
      const size_t to = query.isEntry(include) ? sink : nodeOf(include.target);
      const auto [directive, isNew] = directives_.try_emplace(directiveOf(graph, id), arcs_.size());
      if (isNew) {
        arcsOf_.emplace_back();
        connect(from, arcsOf_.size() - 1, query.isEditable(include) ? 1 : unlimited);
      }
      connect(arcs_[directive->second].to, to, unlimited);
      // A direct include is a whole chain. Filling those now spares a search for each.
      if (from == source && to == sink && arcs_[directive->second].room > 0) {
        push(directive->second);
        push(arcs_.size() - 2);
      }
    }
  }

  /// Of the minimum cuts, the one nearest the entries, where people look first.
  std::vector<IncludeId> minimumCut() {
    std::vector<size_t> towardsSink = searchFromSink();
    for (; towardsSink[source] != none; towardsSink = searchFromSink()) {
      for (size_t node = source; node != sink; node = arcs_[towardsSink[node]].to)
        push(towardsSink[node]);
    }
    std::vector<IncludeId> cut;
    for (const auto& [directive, arc] : directives_)
      if (towardsSink[arcs_[arc].to] != none && towardsSink[arcs_[arc ^ 1].to] == none)
        cut.push_back(directive);
    return cut;
  }

private:
  static constexpr size_t source = 0;
  static constexpr size_t sink = 1;
  static constexpr size_t none = SIZE_MAX;
  static constexpr size_t unlimited = UINT32_MAX;

  struct Arc {
    size_t to = 0;
    size_t room = 0;
  };

  void connect(size_t from, size_t to, size_t room) { // An arc's reverse is at index ^ 1.
    arcsOf_[from].push_back(arcs_.size());
    arcs_.push_back({to, room});
    arcsOf_[to].push_back(arcs_.size());
    arcs_.push_back({from, 0});
  }

  void push(size_t arc) {
    --arcs_[arc].room;
    ++arcs_[arc ^ 1].room;
  }

  /// For each node with room left to the sink, the arc to take.
  std::vector<size_t> searchFromSink() const {
    std::vector<size_t> towardsSink(arcsOf_.size(), none);
    towardsSink[sink] = 0;
    for (std::deque<size_t> queue{sink}; !queue.empty() && towardsSink[source] == none;
         queue.pop_front()) {
      for (const size_t arc : arcsOf_[queue.front()]) {
        if (arcs_[arc ^ 1].room > 0 && towardsSink[arcs_[arc].to] == none) {
          towardsSink[arcs_[arc].to] = arc ^ 1;
          queue.push_back(arcs_[arc].to);
        }
      }
    }
    return towardsSink;
  }

  std::vector<Arc> arcs_;
  std::vector<std::vector<size_t>> arcsOf_;
  std::map<IncludeId, size_t> directives_; // Each with its one limited arc.
};

class Search {
public:
  Search(const IncludeGraph& graph, const Query& query, const std::vector<Routes>& all)
      : graph_(graph), query_(query), all_(all) {}

  /// As the directives that could be removed; empty if the routes have no chain left.
  Chain survivingChain(const Routes& routes, const std::set<IncludeId>& removed) {
    steps_ += routes.includes.size();
    std::vector<IncludeId> left;
    std::ranges::copy_if(routes.includes, std::back_inserter(left),
                         [&](IncludeId id) { return !removed.contains(directiveOf(graph_, id)); });
    const std::vector<Chain> chains = shortestChains(graph_, query_, left, /*most=*/1);
    Chain chain = chains.empty() ? Chain() : chains.front();
    std::erase_if(chain, [&](IncludeId id) { return !query_.isEditable(graph_.includes[id]); });
    for (IncludeId& id : chain)
      id = directiveOf(graph_, id);
    return chain;
  }

  /// Whether at most `budget` more removals end every chain; if so, `removed` has them.
  bool finish(std::set<IncludeId>& removed, size_t budget) {
    std::set<IncludeId> used = removed;
    Chain shortest;
    size_t disjoint = 0;
    for (const Routes& routes : all_) {
      for (Chain chain; !(chain = survivingChain(routes, used)).empty();) {
        if (++disjoint > budget || ranOut())
          return false;
        used.insert(chain.begin(), chain.end());
        if (shortest.empty() || chain.size() < shortest.size())
          shortest = chain;
      }
    }
    for (auto step = shortest.rbegin(); step != shortest.rend(); ++step) {
      removed.insert(*step);
      if (finish(removed, budget - 1))
        return true;
      removed.erase(*step);
    }
    return shortest.empty();
  }

  bool ranOut() const { return steps_ > 2'000'000; }

private:
  const IncludeGraph& graph_;
  const Query& query_;
  const std::vector<Routes>& all_;
  size_t steps_ = 0;
};

std::vector<CutDirective> countSources(const std::vector<IncludeId>& cut, const IncludeGraph& graph,
                                       const std::vector<Routes>& all, Search& search) {
  llvm::DenseMap<IncludeId, std::vector<FileId>> passing;
  llvm::DenseSet<IncludeId> passedByOthers;
  std::map<FileId, std::vector<IncludeId>> liberators; // Each frees the source by itself.
  for (const Routes& routes : all) {
    std::vector<IncludeId> freeing; // Such a directive is on every chain, so on any one.
    for (const IncludeId directive : search.survivingChain(routes, {}))
      if (search.survivingChain(routes, {directive}).empty())
        freeing.push_back(directive);
    // As in a crossing, ignored sources count only for a directive that no others pass through.
    std::vector<IncludeId> passed;
    for (const IncludeId id : routes.includes)
      if (const IncludeId directive = directiveOf(graph, id);
          std::ranges::binary_search(cut, directive) &&
          !(routes.ignored && passedByOthers.contains(directive)))
        passed.push_back(directive);
    if (!routes.ignored)
      passedByOthers.insert(passed.begin(), passed.end());
    for (const UnitId unit : routes.units) {
      const FileId source = graph.units[unit].source;
      std::erase_if(liberators.try_emplace(source, freeing).first->second,
                    [&](IncludeId directive) { return !llvm::is_contained(freeing, directive); });
      for (const IncludeId directive : passed)
        passing[directive].push_back(source);
    }
  }
  for (auto& [directive, sources] : passing)
    sortUnique(sources);
  llvm::DenseMap<IncludeId, size_t> freed;
  for (const auto& [source, directives] : liberators)
    for (const IncludeId directive : directives)
      freed[directive] += std::ranges::binary_search(passing[directive], source) ? 1U : 0U;
  std::vector<CutDirective> counted;
  counted.reserve(cut.size());
  for (const IncludeId directive : cut)
    counted.push_back({directive, passing[directive].size(), freed[directive]});
  return counted;
}

} // namespace

Cut findCut(const IncludeGraph& graph, const Reach& reach) {
  const std::vector<Routes> latent{{reach.written, {}}};
  const std::vector<Routes>& all = reach.compiled.empty() ? latent : reach.compiled;
  std::vector<IncludeId> together;
  for (const Routes& routes : all)
    llvm::append_range(together, routes.includes);
  sortUnique(together);
  std::vector<IncludeId> best = Network(graph, reach.query, together).minimumCut();

  Cut cut;
  Search search(graph, reach.query, all);
  for (std::set<IncludeId> smaller;
       all.size() > 1 && best.size() > 1 && search.finish(smaller, best.size() - 1);
       smaller.clear())
    best.assign(smaller.begin(), smaller.end());
  cut.minimal = !search.ranOut();
  cut.directives = countSources(best, graph, all, search);
  return cut;
}

} // namespace incmap::inline isolation
