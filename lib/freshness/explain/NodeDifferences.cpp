#include "freshness/explain/NodeDifferences.h"

#include "freshness/compare/CompareGraphs.h"
#include "support/Collections.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using Names = std::vector<std::string>;

/// The nodes other than the root.
struct Side {
  Names linked;
  Names unlinked; // Empty strings in a map.
};

Side sideOf(const Drawing& drawing, const DocsContext& context) {
  Side side;
  for (const DrawnNode& node : llvm::drop_begin(drawing.nodes, drawing.nodes.empty() ? 0 : 1)) {
    const bool isLinked = node.file != noId && !node.page.empty();
    (isLinked ? side.linked : side.unlinked)
        .push_back(isLinked ? context.nameOfFile(node.file) : std::string(node.label));
  }
  return side;
}

Side sideOf(const PublishedGraph& graph, const DocsContext& context) {
  Side side;
  for (const PublishedNode& node : llvm::drop_begin(graph.nodes, graph.hasRoot() ? 1 : 0)) {
    if (const DocFileId file = context.published.fileOf(node.link); file != noId)
      side.linked.push_back(context.nameOfFile(file));
    else if (!node.link.page.empty() && !node.link.external) // Nothing current has that page.
      side.linked.push_back(decodePageName(withoutSourceSuffix(node.link.page)).name);
    else
      side.unlinked.emplace_back(node.label);
  }
  return side;
}

Side sideOf(DocFileId file, const IncludeLists& lists, const DocsContext& context) {
  Side side;
  if (const InputFile* input = lists.find(file))
    for (const ListEntry& entry : input->includes)
      side.linked.push_back(entry.target() != noId ? context.nameOfFile(entry.target())
                                                   : entry.spelling);
  return side;
}

void addDifference(Names published, Names expected, NodeDifference& difference) {
  std::ranges::sort(published);
  std::ranges::sort(expected);
  llvm::append_range(difference.onlyPublished, without(published, expected));
  llvm::append_range(difference.onlyExpected, without(expected, published));
}

} // namespace

NodeDifference findNodeDifference(const Difference& difference, const DocsContext& context) {
  const Comparison& comparison = *difference.comparison;
  const Subject& subject = comparison.subject;
  NodeDifference found;
  if (comparison.graph == nullptr) {
    addDifference(sideOf(subject.root, context.published.lists, context).linked,
                  sideOf(subject.root, context.today, context).linked, found);
    return found;
  }

  const PublishedGraph& graph = *comparison.graph;
  Side published = sideOf(graph, context);
  Side expected = sideOf(comparison.redrawn ? *comparison.redrawn : difference.now, context);
  addDifference(published.linked, expected.linked, found);
  if (!graph.labelled && subject.root != noId) {
    const Drawing before =
        context.drawers.before.draw(subject.root, subject.direction, context.limits());
    if (compare(graph, before, context.published) == Likeness::Same)
      published.unlinked = sideOf(before, context).unlinked;
    else if (graph.evidence == Evidence::Links)
      return found;
    else if (!published.unlinked.empty())
      expected.unlinked.assign(expected.unlinked.size(), "");
  }
  addDifference(published.unlinked, expected.unlinked, found);
  return found;
}

} // namespace incmap::inline freshness
