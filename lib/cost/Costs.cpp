#include "cost/Costs.h"

#include "cost/Dominators.h"
#include "graph/BatchWalker.h"
#include "graph/Search.h"
#include "support/Collections.h"

#include <algorithm>
#include <functional>

namespace incmap::inline cost {
namespace {

struct Share {
  size_t units = 0;
  uint64_t bytes = 0;

  void add(const Share& other) {
    units += other.units;
    bytes += other.bytes;
  }
};

/// For each include in the project, the first of those on its line. Others have none.
IdVector<IncludeId, IncludeId> linesOf(const IncludeGraph& graph) {
  IdVector<IncludeId, IncludeId> lines;
  const Include* first = nullptr;
  for (const Include& include : graph.includes) {
    if (first == nullptr || first->file != include.file || first->line != include.line)
      first = &include;
    const bool isLine = graph.files[include.file].inProject() && !include.forced();
    lines.add(isLine ? graph.idOf(*first) : noId);
  }
  return lines;
}

/// Sums up the units that one thread weighs.
class Scale {
public:
  Scale(const IncludeGraph& graph, const FileSizes& sizes,
        const IdVector<IncludeId, IncludeId>& lines)
      : byFile(graph.files.size()), byLine(graph.includes.size()), graph_(graph), sizes_(sizes),
        lines_(lines), walker_(graph), nodeOf_(graph.files.size()) {}

  /// A line is a node between its file and its targets, so that it dominates what only it brings.
  void weigh(const Unit& unit) {
    const std::vector<ViewId>& views = walker_.viewsOf(unit);
    if (views.empty())
      return;
    tree_.clear();
    taken_.clear();
    for (const ViewId view : views) {
      const FileId file = graph_.views[view].file;
      nodeOf_[file] = tree_.addNode(sizes_[file]);
    }
    for (const ViewId view : views)
      for (const IncludeId id : graph_.views[view].includes)
        addInclude(graph_.includes[id], lines_[id]);

    const std::span<const uint64_t> weights = tree_.dominatedWeights();
    total.add({1, weights.front()});
    for (size_t node = 1; node < views.size(); ++node)
      byFile[graph_.views[views[node]].file].add({1, weights[node]});
    for (const auto& [line, node] : taken_)
      byLine[line].add({1, weights[node]});
  }

  Share total;
  IdVector<FileId, Share> byFile; // Not counting the units whose source it is.
  IdVector<IncludeId, Share> byLine;

private:
  void addInclude(const Include& include, IncludeId line) {
    Dominators::Node from = nodeOf_[include.file];
    if (line != noId) {
      if (taken_.empty() || taken_.back().first != line) {
        taken_.emplace_back(line, tree_.addNode(0));
        tree_.addEdge(from, taken_.back().second);
      }
      from = taken_.back().second;
    }
    if (include.target != noId)
      tree_.addEdge(from, nodeOf_[include.target]);
  }

  const IncludeGraph& graph_;
  const FileSizes& sizes_;
  const IdVector<IncludeId, IncludeId>& lines_;
  UnitWalker walker_;
  Dominators tree_;
  IdVector<FileId, Dominators::Node> nodeOf_;
  std::vector<std::pair<IncludeId, Dominators::Node>> taken_;
};

void addSources(HeaderCost& header, FileId file, const IncludeGraph& graph) {
  const UnitSet readers = unitsReachingAny(graph, asSet(graph, {file}));
  std::vector<std::string> sources;
  for (const UnitId unit : readers.ids())
    if (readers[unit])
      sources.push_back(graph.pathOf(graph.units[unit].source));
  header.units = sources.size();
  sortUnique(sources);
  header.sources = std::move(sources);
}

} // namespace

Costs findCosts(const IncludeGraph& graph, const FileSizes& sizes, const std::vector<FileId>& named,
                const Workers& workers) {
  const IdVector<IncludeId, IncludeId> lines = linesOf(graph);
  std::vector<Scale> scales(workers.count, Scale(graph, sizes, lines));
  workers.run("weighing", graph.units.size(), [&](size_t unit, unsigned worker) {
    scales[worker].weigh(graph.units[UnitId(unit)]);
  });
  const auto sum = [&](const auto& shareOf) {
    Share all;
    for (const Scale& scale : scales)
      all.add(shareOf(scale));
    return all;
  };

  const Share total = sum([](const Scale& scale) { return scale.total; });
  Costs costs{total.bytes, total.units, {}, {}};
  const FileSet isNamed = asSet(graph, named);
  for (const FileId file : graph.files.ids()) {
    const Share share = sum([&](const Scale& scale) { return scale.byFile[file]; });
    if (isNamed[file] || (share.units > 0 && graph.files[file].inProject()))
      costs.headers.push_back({graph.pathOf(file), share.units, share.bytes});
    if (isNamed[file])
      addSources(costs.headers.back(), file, graph);
  }
  for (const IncludeId id : graph.includes.ids()) {
    const Include& include = graph.includes[id];
    const std::string name = include.spelling.str();
    if (const Share share = sum([&](const Scale& scale) { return scale.byLine[id]; });
        share.units > 0)
      costs.includes.push_back({graph.pathOf(include.file), include.line,
                                include.angled ? "<" + name + ">" : '"' + name + '"',
                                include.target != noId ? graph.pathOf(include.target) : "",
                                share.units, share.bytes});
  }
  std::ranges::stable_sort(costs.headers, std::greater(), &HeaderCost::bytes);
  std::ranges::stable_sort(costs.includes, std::greater(), &IncludeCost::bytes);
  return costs;
}

} // namespace incmap::inline cost
