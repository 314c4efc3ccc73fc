#include "freshness/compare/CompareGraphs.h"

#include "freshness/compare/MapOrder.h"
#include "support/Collections.h"
#include "support/Path.h"

#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using Colour = size_t;
constexpr Colour nameless = 0;
constexpr Colour rootColour = 1;

/// A graph whose nodes are known only by a hash of what identifies them.
struct Shape {
  std::vector<Colour> colours;
  const std::vector<Edge>& edges;

  /// Tells nameless nodes apart by their neighbours. Equal graphs stay equal.
  void refine() {
    const std::vector<Colour> initial = colours;
    for (int round = 0; round < 3; ++round) {
      std::vector<Colour> next = initial;
      for (const auto& [from, to] : edges) {
        next[to] += initial[to] == nameless ? size_t{llvm::hash_combine(colours[from], 1)} : 0;
        next[from] += initial[from] == nameless ? size_t{llvm::hash_combine(colours[to], 2)} : 0;
      }
      colours = std::move(next);
    }
  }

  // Sums do not depend on order, which spares sorting a million edges.
  size_t sumOfNodes(bool withNameless) const {
    size_t sum = 0;
    for (const Colour colour : colours)
      sum += withNameless || colour > rootColour ? size_t{llvm::hash_value(colour)} : 0;
    return sum;
  }

  size_t sumOfEdges() const {
    size_t sum = 0;
    for (const auto& [from, to] : edges)
      sum += llvm::hash_combine(colours[from], colours[to]);
    return sum;
  }
};

Colour colourOf(std::string_view page, std::string_view label) {
  if (!page.empty())
    return llvm::hash_value(llvm::StringRef(page));
  return label.empty() ? nameless : ~size_t{llvm::hash_value(llvm::StringRef(label))};
}

/// An unlinked input is labelled by whichever spelling reaches it first, which goes by order.
bool hasUnlinkedInput(const Drawing& drawing) {
  const auto leavesUnlinked = [&](const Edge& edge) {
    return edge.first != 0 && drawing.nodes[edge.first].page.empty();
  };
  return std::any_of(
             drawing.nodes.begin() + 1, drawing.nodes.end(),
             [](const DrawnNode& node) { return node.file != noId && node.page.empty(); }) ||
         std::ranges::any_of(drawing.edges, leavesUnlinked);
}

/// Only the base name, if it is among the `blurred`.
std::string_view labelOf(std::string_view label, const std::set<std::string_view>& blurred) {
  return !blurred.empty() && blurred.contains(nameOf(label)) ? nameOf(label) : label;
}

Shape shapeOf(const Drawing& drawing, bool labelled, const std::set<std::string_view>& blurred) {
  Shape shape{{rootColour}, drawing.edges};
  for (const DrawnNode& node : std::span(drawing.nodes).subspan(1)) {
    const std::string_view label = labelOf(node.label, blurred);
    shape.colours.push_back(colourOf(node.page, labelled ? label : ""));
  }
  return shape;
}

std::set<std::string_view> namesOfUnlinkedInputs(const Drawing& drawing) {
  std::set<std::string_view> names;
  for (const DrawnNode& node : drawing.nodes)
    if (node.file != noId && node.page.empty())
      names.insert(nameOf(node.label));
  return names;
}

Likeness compareShapes(Shape a, Shape b, Evidence evidence) {
  const bool withNameless = evidence != Evidence::Links;
  if (a.sumOfNodes(withNameless) != b.sumOfNodes(withNameless))
    return Likeness::OtherNodes;
  if (evidence != Evidence::Edges)
    return Likeness::Same;
  if (llvm::is_contained(a.colours, nameless)) {
    a.refine();
    b.refine();
  }
  return a.sumOfEdges() == b.sumOfEdges() ? Likeness::Same : Likeness::OtherEdges;
}

/// The linked part of a graph, with "" for the root.
struct LinkedPart {
  std::vector<std::string_view> pages;
  std::vector<std::pair<std::string_view, std::string_view>> edges;
  size_t unlinked = 0;

  LinkedPart(const std::vector<std::string_view>& byNode, const std::vector<Edge>& allEdges) {
    std::ranges::copy_if(byNode, std::back_inserter(pages),
                         [](auto page) { return !page.empty(); });
    unlinked = byNode.size() - pages.size();
    for (const auto& [from, to] : allEdges)
      if ((from == 0 || !byNode[from].empty()) && (to == 0 || !byNode[to].empty()))
        edges.emplace_back(byNode[from], byNode[to]);
    sortUnique(pages);
    sortUnique(edges);
  }
};

LinkedPart linkedPartOf(const Drawing& drawing) {
  std::vector<std::string_view> pages{""};
  for (const DrawnNode& node : std::span(drawing.nodes).subspan(1))
    pages.push_back(node.page == drawing.nodes.front().page ? "" : node.page);
  return {pages, drawing.edges};
}

/// The page that a node links to, as drawings name it; empty if it counts as unlinked.
std::string_view linkedPageOf(const PublishedNode& node, const PublishedLists& published) {
  if (node.link.external && published.fileOf(node.link) == noId)
    return {};
  return node.link.page;
}

} // namespace

Likeness compare(const PublishedGraph& graph, const Drawing& drawing,
                 const PublishedLists& published) {
  const std::set<std::string_view> blurred = namesOfUnlinkedInputs(drawing);
  Shape shape{{}, graph.edges};
  std::vector<std::string_view> pages;
  for (const PublishedNode& node : graph.nodes) {
    const bool isRoot = pages.empty() && graph.evidence != Evidence::Links;
    const std::string_view label = labelOf(node.label, blurred);
    pages.push_back(isRoot ? "" : linkedPageOf(node, published));
    shape.colours.push_back(isRoot ? rootColour : colourOf(pages.back(), label));
  }
  const Likeness likeness =
      compareShapes(std::move(shape), shapeOf(drawing, graph.labelled, blurred), graph.evidence);
  if (likeness == Likeness::Same && graph.evidence == Evidence::Nodes &&
      !hasUnlinkedInput(drawing) && !couldGiveOrder(drawing, graph, pages))
    return Likeness::OtherOrder;
  return likeness;
}

Likeness compare(const Drawing& before, const Drawing& after) {
  const std::set<std::string_view> blurred = namesOfUnlinkedInputs(after);
  return compareShapes(shapeOf(before, true, blurred), shapeOf(after, true, blurred),
                       Evidence::Edges);
}

bool isWithinBounds(const PublishedGraph& graph, const DrawingBounds& bounds,
                    const PublishedLists& published) {
  std::vector<std::string_view> pages;
  pages.reserve(graph.nodes.size());
  for (const PublishedNode& node : graph.nodes) {
    if (published.isGone(published.fileOf(node.link)))
      return false;
    pages.push_back(linkedPageOf(node, published));
  }
  const LinkedPart shown(pages, graph.edges);
  const LinkedPart least = linkedPartOf(bounds.least);
  const LinkedPart most = linkedPartOf(bounds.most);
  const auto hasNodesOf = [&](const LinkedPart& whole, const LinkedPart& part) {
    return without(part.pages, whole.pages).empty() &&
           (graph.evidence == Evidence::Links || part.unlinked <= whole.unlinked);
  };
  if (!without(shown.edges, most.edges).empty() || !(bounds.mostIsLoose || hasNodesOf(most, shown)))
    return false;
  const bool hasCertainEdges =
      graph.evidence != Evidence::Edges || without(least.edges, shown.edges).empty();
  return bounds.mayBeCutOff || (hasNodesOf(shown, least) && hasCertainEdges);
}

} // namespace incmap::inline freshness
