#include "freshness/infer/InferLimits.h"

#include "freshness/compare/CompareGraphs.h"
#include "support/Collections.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

struct Sample {
  const PublishedGraph* graph = nullptr;
  DocFileId root = noId;
  Direction direction = Direction::Includes;
};
using Samples = std::vector<Sample>;

Samples samplesOf(const IndexedDocs& docs, const PublishedLists& published) {
  Samples samples;
  for (size_t index = 0; index < docs.graphs.size(); ++index) {
    const PublishedGraph& graph = docs.graphs[index].content;
    const bool isCurrent = docs.graphs[index].defect.empty() && !docs.index.isLeftover[index];
    if (isCurrent && published.rootOf[index] != noId && graph.direction)
      samples.push_back({&graph, published.rootOf[index], *graph.direction});
  }
  return samples;
}

unsigned mostNodesIn(const Samples& samples) {
  unsigned most = 0;
  for (const Sample& sample : samples) {
    most = std::max(most, static_cast<unsigned>(sample.graph->nodes.size()));
    if (sample.graph->evidence == Evidence::Links) // Its numbers count the nodes that it hides.
      for (const PublishedNode& node : sample.graph->nodes)
        most = std::max(most, node.id);
  }
  return most;
}

/// SVG and dot text mark where they were cut off, which can bear the limits out with no drawing.
bool confirms(const Sample& sample, GraphLimits limits) {
  const size_t nodes = sample.graph->nodes.size();
  return sample.graph->labelled && limits.maxDepth == 0 &&
         (sample.graph->isCut() == true ? nodes == limits.maxNodes : nodes <= limits.maxNodes);
}

bool isCutWithin(const PublishedGraph& graph, GraphLimits limits) {
  return graph.isCut() == true && limits.maxDepth == 0 && graph.nodes.size() < limits.maxNodes;
}

std::vector<GraphLimits> alternativesTo(GraphLimits given, unsigned largest) {
  constexpr unsigned deepestTried = 8;
  std::vector<GraphLimits> all;
  for (unsigned depth = 0; depth <= deepestTried + 1; ++depth)
    for (const unsigned nodes : {given.maxNodes, largest, GraphLimits::mostNodes})
      if (const GraphLimits limits{nodes, depth == 0 ? given.maxDepth : depth - 1};
          limits != given && !llvm::is_contained(all, limits))
        all.push_back(limits);
  return all;
}

class LimitSearch {
public:
  LimitSearch(const IndexedDocs& docs, const DoxygenSetup& setup, const PublishedLists& published,
              const GraphDrawer& drawer, const Workers& workers)
      : docs_(docs), setup_(setup), published_(published), drawer_(drawer), workers_(workers) {}

  GraphLimits run() const {
    if (std::ranges::all_of(samples_, [&](const Sample& each) { return confirms(each, given_); }))
      return given_;
    if (select(samples_, [&](const Sample& each) { return !hasRightSize(each); }).empty())
      return given_;
    const Samples unexplained = select(samples_, given_, /*explained=*/false);
    GraphLimits best = given_;
    size_t fewest = unexplained.size();
    for (const GraphLimits limits : alternativesTo(given_, largest_)) {
      const Samples gained = select(unexplained, limits, /*explained=*/true);
      const size_t left = unexplained.size() - gained.size();
      if (left >= fewest || !(isProven(gained, unexplained) || isLikely(limits, gained, left)))
        continue;
      if (select(samples_, limits, /*explained=*/false).size() == left) {
        best = limits;
        fewest = left;
      }
    }
    return best;
  }

private:
  bool explains(GraphLimits limits, const Sample& sample) const {
    const Drawing drawing = drawer_.draw(sample.root, sample.direction, limits);
    return drawer_.degree(sample.root, sample.direction) < limits.maxNodes &&
           compare(*sample.graph, drawing, published_) == Likeness::Same &&
           sample.graph->isCut().value_or(drawing.isCut()) == drawing.isCut();
  }

  /// Far quicker than comparing, and enough to show that no other limits would do better.
  bool hasRightSize(const Sample& sample) const {
    const Drawing drawing = drawer_.draw(sample.root, sample.direction, given_);
    return drawing.isCut() || sample.graph->evidence == Evidence::Links
               ? explains(given_, sample)
               : drawing.nodes.size() == sample.graph->nodes.size() &&
                     sample.graph->isCut() != true;
  }

  /// The samples that the limits do, or do not, explain.
  Samples select(const Samples& samples, GraphLimits limits, bool explained) const {
    return select(samples, [&](const Sample& each) { return explains(limits, each) == explained; });
  }

  Samples select(const Samples& samples, const std::function<bool(const Sample&)>& passes) const {
    std::vector<char> fits(samples.size());
    workers_.run("comparing graphs", samples.size(), [&](size_t index, unsigned) {
      fits[index] = static_cast<char>(passes(samples[index]));
    });
    Samples selected;
    for (size_t index = 0; index < samples.size(); ++index)
      if (fits[index] != 0)
        selected.push_back(samples[index]);
    return selected;
  }

  /// Every list in such a graph is known, so the right limits must explain it.
  auto countFullyKnown(const Samples& samples) const {
    const auto isKnown = [&](DocFileId file) {
      return file == noId || published_.facts[file].source >= ListSource::Graph;
    };
    return std::ranges::count_if(samples, [&](const Sample& sample) {
      return std::ranges::all_of(published_.filesIn(*sample.graph, sample.root), isKnown);
    });
  }

  bool isProven(const Samples& gained, const Samples& unexplained) const {
    const auto showsEarlyCut = [&](const Sample& each) { return isCutWithin(*each.graph, given_); };
    const auto known = countFullyKnown(gained);
    return std::ranges::any_of(gained, showsEarlyCut) ||
           (known > 0 && (!setup_.hasDoxyfile() || known == countFullyKnown(unexplained)));
  }

  bool isLikely(GraphLimits limits, const Samples& gained, size_t left) const {
    if (setup_.hasDoxyfile() && !outgrown_)
      return false;
    const bool isRound =
        limits.maxDepth == given_.maxDepth && (limits.maxNodes % 10 == 0 || outgrown_);
    return isRound || (gained.size() >= 2 && (left == 0 || !docs_.pages.empty()));
  }

  const IndexedDocs& docs_;
  const DoxygenSetup& setup_;
  const PublishedLists& published_;
  const GraphDrawer& drawer_;
  const Workers& workers_;
  const Samples samples_ = samplesOf(docs_, published_);
  const unsigned largest_ = mostNodesIn(samples_);
  const bool outgrown_ = largest_ > setup_.limits.maxNodes; // So that limit is surely wrong.
  const GraphLimits given_{outgrown_ ? GraphLimits::mostNodes : setup_.limits.maxNodes,
                           setup_.limits.maxDepth};
};

} // namespace

GraphLimits inferLimits(const IndexedDocs& docs, const DoxygenSetup& setup,
                        const PublishedLists& published, const GraphDrawer& drawer,
                        const Workers& workers) {
  return LimitSearch(docs, setup, published, drawer, workers).run();
}

} // namespace incmap::inline freshness
