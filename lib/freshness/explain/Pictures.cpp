#include "freshness/explain/Pictures.h"

#include "support/Collections.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap::inline freshness {
namespace {

using State = Picture::State;
using NamedEdge = std::pair<std::string, std::string>; // It runs away from the root.

struct NamedGraph {
  std::set<std::string> nodes;
  std::set<NamedEdge> edges;
};

/// As NodeDifference names it.
std::string nameOfDrawn(const DrawnNode& node, const DocsContext& context) {
  return node.file != noId && !node.page.empty() ? context.nameOfFile(node.file)
                                                 : std::string(node.label);
}

NamedGraph named(const Drawing& drawing, const std::string& root, const DocsContext& context) {
  std::vector<std::string> names;
  names.reserve(drawing.nodes.size());
  for (const DrawnNode& node : drawing.nodes)
    names.push_back(nameOfDrawn(node, context));
  if (!names.empty())
    names.front() = root;
  NamedGraph graph{{names.begin(), names.end()}, {}};
  for (const auto& [from, to] : drawing.edges)
    graph.edges.emplace(names[from], names[to]);
  return graph;
}

/// Redrawn from the old lists, as most published graphs do not show their edges.
NamedGraph namedBefore(const Comparison& comparison, const std::vector<Cause>& causes,
                       const DocsContext& context) {
  const Subject& subject = comparison.subject;
  if (comparison.conclusion.kind != Conclusion::Kind::Lacking)
    return named(
        context.drawers.before.draw(subject.root, subject.direction,
                                    subject.isPage ? GraphLimits::oneLevel() : context.limits()),
        subject.file, context);
  const auto isNew = [&](const Cause& cause) {
    return cause.change == Change::NewFile && cause.file == subject.file;
  };
  return std::ranges::any_of(causes, isNew) ? NamedGraph() : NamedGraph{{subject.file}, {}};
}

template <typename T>
State stateOf(const T& item, const std::set<T>& before, const std::set<T>& after) {
  if (before.contains(item) == after.contains(item))
    return State::Same;
  return after.contains(item) ? State::Added : State::Removed;
}

/// Both graphs in one.
struct Overlay {
  std::map<std::string, State> nodes;
  std::map<NamedEdge, State> edges;
  std::set<std::string> byLimit = {};
};

void markNodes(const NodeDifference& difference, Overlay& overlay) {
  for (const std::string& name : difference.onlyPublished)
    overlay.nodes[name] = State::Removed;
  for (const std::string& name : difference.onlyExpected)
    overlay.nodes[name] = State::Added;
  overlay.nodes.erase("");
}

/// Finds the nodes in that state that the other side lacks only because it is cut off.
void markCutOff(State state, const GraphDrawer& otherSide, const Subject& subject,
                const DocsContext& context, Overlay& overlay) {
  if (!llvm::is_contained(llvm::make_second_range(overlay.nodes), state) ||
      !otherSide.draw(subject.root, subject.direction, context.limits()).isCut())
    return;
  for (const DrawnNode& node :
       otherSide.draw(subject.root, subject.direction, GraphLimits::none()).nodes)
    if (const auto known = overlay.nodes.find(nameOfDrawn(node, context));
        known != overlay.nodes.end() && known->second == state)
      overlay.byLimit.insert(known->first);
}

/// An edge to a node that came or went tells nothing more, so it stays unmarked.
void addEdges(const NamedGraph& before, const NamedGraph& after, Overlay& overlay) {
  const auto stayed = [&](const std::string& node) {
    return before.nodes.contains(node) && after.nodes.contains(node) &&
           overlay.nodes[node] == State::Same;
  };
  for (const NamedGraph* graph : {&before, &after})
    for (const NamedEdge& edge : graph->edges)
      overlay.edges[edge] = stayed(edge.first) && stayed(edge.second)
                                ? stateOf(edge, before.edges, after.edges)
                                : State::Same;
}

void markEdits(const std::vector<Cause>& causes, Direction direction, Overlay& overlay) {
  for (const Cause& cause : causes) {
    if (cause.change != Change::Added && cause.change != Change::Removed)
      continue;
    const std::string& included =
        overlay.nodes.contains(cause.target) ? cause.target : cause.spelling;
    overlay.edges[direction == Direction::Includes ? NamedEdge(cause.file, included)
                                                   : NamedEdge(included, cause.file)] =
        cause.change == Change::Added ? State::Added : State::Removed;
  }
}

/// Breadth first, so that the way to each node is a shortest one.
Picture spanningTrees(const Overlay& overlay, const std::string& root) {
  Picture picture;
  std::set<std::string_view> seen;
  const auto grow = [&](const std::string& top, State state) {
    std::vector<size_t> open{picture.nodes.size()};
    picture.nodes.push_back({top, state, {}, State::Same, overlay.byLimit.contains(top)});
    for (size_t next = 0; next < open.size(); ++next) {
      const std::string parent = picture.nodes[open[next]].name;
      for (auto edge = overlay.edges.lower_bound({parent, ""});
           edge != overlay.edges.end() && edge->first.first == parent; ++edge) {
        const auto child = overlay.nodes.find(edge->first.second);
        if (child == overlay.nodes.end())
          continue;
        const bool isFirst = seen.insert(child->first).second;
        if (isFirst)
          open.push_back(picture.nodes.size());
        const bool isEdited = edge->second != State::Same;
        const bool isByLimit = overlay.byLimit.contains(child->first);
        if (isFirst || isEdited)
          picture.nodes.push_back({child->first, child->second, open[next],
                                   isEdited || isByLimit ? edge->second : child->second,
                                   isByLimit});
      }
    }
  };
  seen.insert(root);
  grow(root, overlay.nodes.at(root));
  for (const auto& [name, state] : overlay.nodes)
    if (state != State::Same && seen.insert(name).second)
      grow(name, state);
  return picture;
}

Picture withoutUnchangedBranches(const Picture& whole) {
  std::vector<bool> isKept(whole.nodes.size());
  for (size_t index = whole.nodes.size(); index-- > 0;) {
    const Picture::Node& node = whole.nodes[index];
    isKept[index] = isKept[index] || node.state != State::Same || node.edge != State::Same;
    if (isKept[index] && node.parent)
      isKept[*node.parent] = true;
  }
  Picture kept;
  std::vector<size_t> newIndex;
  for (size_t index = 0; index < whole.nodes.size(); ++index) {
    newIndex.push_back(kept.nodes.size());
    if (!isKept[index])
      continue;
    std::optional<size_t>& parent = kept.nodes.emplace_back(whole.nodes[index]).parent;
    if (parent)
      parent = newIndex[*parent];
  }
  return kept;
}

} // namespace

Picture makePicture(const Difference& difference, const NodeDifference& nodes,
                    const std::vector<Cause>& causes, const DocsContext& context) {
  const Comparison& comparison = *difference.comparison;
  const Subject& subject = comparison.subject;
  if (subject.root == noId)
    return {};
  const auto movesRoot = [&](const Cause& cause) {
    return cause.change == Change::Renamed && cause.file == subject.file;
  };
  if (const PublishedFile& root = context.published.facts[subject.root];
      root.moved() && std::ranges::any_of(causes, movesRoot))
    return {{{root.formerPath, State::Removed}, {subject.file, State::Added}}};

  const NamedGraph before = namedBefore(comparison, causes, context);
  const NamedGraph after =
      named(comparison.redrawn ? *comparison.redrawn : difference.now, subject.file, context);
  Overlay overlay{{{subject.file, State::Same}}, {}};
  if (comparison.conclusion.kind == Conclusion::Kind::Different) {
    for (const std::string& name : after.nodes)
      overlay.nodes[name] = State::Same;
    markNodes(nodes, overlay);
    if (!subject.isPage) {
      markCutOff(State::Removed, context.drawers.now, subject, context, overlay);
      markCutOff(State::Added, context.drawers.before, subject, context, overlay);
    }
  } else {
    for (const NamedGraph* graph : {&before, &after})
      for (const std::string& name : graph->nodes)
        overlay.nodes[name] = stateOf(name, before.nodes, after.nodes);
  }
  addEdges(before, after, overlay);
  markEdits(causes, subject.direction, overlay);
  Picture picture = withoutUnchangedBranches(spanningTrees(overlay, subject.file));
  picture.limits = context.limits();
  return picture;
}

} // namespace incmap::inline freshness
