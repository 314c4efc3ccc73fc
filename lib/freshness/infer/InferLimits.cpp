#include "freshness/infer/InferLimits.h"

#include "freshness/judge/CompareGraphs.h"
#include "support/Collections.h"

#include <algorithm>

namespace incmap {
namespace {

struct Sample {
  const PublishedGraph* picture = nullptr;
  uint32_t root = noId;
  Direction direction = Direction::Includes;
};

class Fitter {
public:
  Fitter(const Past& past, const GraphDrawer& drawer, const Workers& workers)
      : past_(past), drawer_(drawer), workers_(workers) {}

  /// The samples that the limits do, or do not, explain.
  std::vector<Sample> select(const std::vector<Sample>& samples, GraphLimits limits,
                             bool explained) const {
    std::vector<char> fits(samples.size());
    workers_.run("comparing graphs", samples.size(), [&](size_t index, unsigned) {
      const Sample& sample = samples[index];
      const Drawing drawing = drawer_.draw(sample.root, sample.direction, limits);
      fits[index] =
          static_cast<char>(drawer_.degree(sample.root, sample.direction) < limits.maxNodes &&
                            compare(*sample.picture, drawing, past_) == Likeness::Same &&
                            sample.picture->isCut().value_or(drawing.isCut()) == drawing.isCut());
    });
    std::vector<Sample> selected;
    for (size_t index = 0; index < samples.size(); ++index)
      if ((fits[index] != 0) == explained)
        selected.push_back(samples[index]);
    return selected;
  }

  /// Every list in the graph is known, so the right limits must explain it.
  bool isFullyKnown(const Sample& sample) const {
    const auto isKnown = [&](uint32_t file) {
      return past_.files[file].source >= ListSource::Graph;
    };
    return isKnown(sample.root) &&
           std::ranges::all_of(sample.picture->nodes, [&](const PublishedNode& node) {
             const uint32_t file = past_.fileOf(node.link);
             return file == noId || isKnown(file);
           });
  }

private:
  const Past& past_;
  const GraphDrawer& drawer_;
  const Workers& workers_;
};

bool isCutWithin(const PublishedGraph& picture, GraphLimits limits) {
  return picture.isCut() == true && limits.maxDepth == 0 && picture.nodes.size() < limits.maxNodes;
}

std::vector<GraphLimits> alternativesTo(GraphLimits given, unsigned largest) {
  constexpr unsigned deepestTried = 8;
  std::vector<GraphLimits> all;
  for (unsigned depth = 0; depth <= deepestTried + 1; ++depth)
    for (const unsigned nodes : {given.maxNodes, largest, GraphLimits::mostNodes})
      if (const GraphLimits limits{nodes, depth == 0 ? given.maxDepth : depth - 1};
          limits != given && !has(all, limits))
        all.push_back(limits);
  return all;
}

} // namespace

GraphLimits fitLimits(const PublishedDocs& docs, const FileIndex& mentions, const Past& past,
                      const GraphDrawer& pastDrawer, bool hasDoxyfile, const Workers& workers) {
  std::vector<Sample> samples;
  unsigned largest = 0;
  for (size_t index = 0; index < docs.graphs.size(); ++index) {
    const PublishedGraph& picture = docs.graphs[index].content;
    if (!docs.graphs[index].defect.empty() || mentions.isLeftover[index] ||
        past.rootOf[index] == noId || !picture.direction)
      continue;
    samples.push_back({&picture, past.rootOf[index], *picture.direction});
    largest = std::max(largest, static_cast<unsigned>(picture.nodes.size()));
    if (picture.evidence == Evidence::Links)
      for (const PublishedNode& node : picture.nodes)
        largest = std::max(largest, node.id);
  }

  GraphLimits given = past.model.settings.limits;
  const bool outgrown = largest > given.maxNodes;
  given.maxNodes = outgrown ? GraphLimits::mostNodes : given.maxNodes;
  const Fitter fitter(past, pastDrawer, workers);
  const std::vector<Sample> unexplained = fitter.select(samples, given, false);

  const auto isFullyKnown = [&](const Sample& each) { return fitter.isFullyKnown(each); };
  const auto allKnown = std::ranges::count_if(unexplained, isFullyKnown);
  GraphLimits best = given;
  size_t fewest = unexplained.size();
  for (const GraphLimits limits :
       unexplained.empty() ? std::vector<GraphLimits>() : alternativesTo(given, largest)) {
    const std::vector<Sample> gained = fitter.select(unexplained, limits, true);
    if (unexplained.size() - gained.size() >= fewest)
      continue;
    const auto known = std::ranges::count_if(gained, isFullyKnown);
    const bool proven =
        std::ranges::any_of(
            gained, [&](const Sample& each) { return isCutWithin(*each.picture, given); }) ||
        (known > 0 && (!hasDoxyfile || known == allKnown));
    // An include added at the far end of a graph looks just like a limit.
    const bool isRound =
        limits.maxDepth == given.maxDepth && (limits.maxNodes % 10 == 0 || outgrown);
    const bool likely = (!hasDoxyfile || outgrown) &&
                        (isRound || (gained.size() >= 2 &&
                                     (gained.size() == unexplained.size() || !docs.pages.empty())));
    if (!proven && !likely)
      continue;
    if (const size_t left = fitter.select(samples, limits, false).size();
        left == unexplained.size() - gained.size()) {
      best = limits;
      fewest = left;
    }
  }
  return best;
}

} // namespace incmap
