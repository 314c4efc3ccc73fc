#include "freshness/explain/Excerpts.h"

#include "support/Path.h"

#include <algorithm>
#include <deque>

namespace incmap {
namespace {

using State = Excerpt::State;
using NamedEdge = std::pair<std::string, std::string>;

constexpr size_t mostNodes = 14;

/// Edges run away from the root.
struct NamedGraph {
  std::set<std::string> nodes;
  std::set<NamedEdge> edges;
};

NamedGraph named(const Drawing& drawing, const DocsContext& context) {
  std::vector<std::string> names;
  names.reserve(drawing.nodes.size());
  for (const DrawnNode& node : drawing.nodes)
    names.push_back(node.file != noId ? context.nameOfFile(node.file) : std::string(node.label));
  NamedGraph graph{{names.begin(), names.end()}, {}};
  for (const auto& [from, to] : drawing.edges)
    graph.edges.emplace(names[from], names[to]);
  return graph;
}

/// Redrawn from the old lists, then corrected by what the graph itself shows.
NamedGraph namedBefore(const Comparison& comparison, const Cause& cause,
                       const DocsContext& context) {
  const Subject& subject = comparison.subject;
  const Direction direction = subject.direction;
  if (comparison.conclusion.kind == Conclusion::Kind::Lacking)
    return cause.change == Change::NewFile ? NamedGraph() : NamedGraph{{subject.file}, {}};
  const Drawing redrawn = context.drawers.before.draw(subject.root, direction, context.limits());
  NamedGraph graph = named(redrawn, context);
  if (comparison.graph != nullptr) {
    for (const DrawnNode& node : redrawn.nodes)
      if (!node.page.empty())
        graph.nodes.erase(context.nameOfFile(node.file));
    for (const DocFileId file : context.published.filesIn(*comparison.graph, subject.root))
      if (file != noId)
        graph.nodes.insert(context.nameOfFile(file));
  }
  const NamedEdge edited = direction == Direction::Includes ? NamedEdge(cause.file, cause.target)
                                                            : NamedEdge(cause.target, cause.file);
  if (cause.change == Change::Added)
    graph.edges.erase(edited);
  else if (cause.change == Change::Removed && !cause.target.empty())
    graph.edges.insert(edited);
  std::erase_if(graph.edges, [&](const NamedEdge& edge) {
    return !graph.nodes.contains(edge.first) || !graph.nodes.contains(edge.second);
  });
  return graph;
}

template <typename T>
State stateOf(const T& item, const std::set<T>& before, const std::set<T>& after) {
  if (before.contains(item) == after.contains(item))
    return State::Same;
  return after.contains(item) ? State::Added : State::Removed;
}

bool belongsTo(const Cause& cause, const std::string& includer, const std::string& included) {
  const std::string& wanted = cause.included();
  if (wanted.empty())
    return includer == cause.file || included == cause.file;
  // A relinked include has its old end too.
  return includer == cause.file &&
         (cause.change == Change::Relinked ? nameOf(included) == nameOf(wanted)
                                           : included == wanted);
}

} // namespace

Excerpt makeExcerpt(const Difference& difference, const Cause& cause, const DocsContext& context) {
  const Subject& subject = difference.comparison->subject;
  const NamedGraph before = namedBefore(*difference.comparison, cause, context);
  const NamedGraph after = named(difference.now, context);
  std::set<NamedEdge> edges = before.edges;
  edges.insert(after.edges.begin(), after.edges.end());
  const bool forwards = subject.direction == Direction::Includes;

  Excerpt excerpt;
  excerpt.root = subject.file;
  const auto keep = [&](const NamedEdge& edge) {
    for (const std::string& node : {edge.first, edge.second})
      excerpt.nodes[node] = stateOf(node, before.nodes, after.nodes);
    excerpt.edges[forwards ? edge : NamedEdge(edge.second, edge.first)] =
        stateOf(edge, before.edges, after.edges);
  };
  if (const PublishedFile& root = context.published.facts[subject.root];
      cause.change == Change::Renamed && cause.file == excerpt.root && root.moved()) {
    excerpt.nodes = {{root.formerPath, State::Removed}, {excerpt.root, State::Added}};
    return excerpt;
  }
  excerpt.nodes[excerpt.root] = stateOf(excerpt.root, before.nodes, after.nodes);

  // Breadth first from the root, keeping this cause's changes and the way to them.
  std::map<std::string, std::string> cameFrom{{excerpt.root, ""}};
  std::set<std::string> omitted;
  for (std::deque<std::string> queue{excerpt.root}; !queue.empty(); queue.pop_front()) {
    const std::string parent = queue.front();
    const bool isInChange = stateOf(parent, before.nodes, after.nodes) != State::Same &&
                            (excerpt.nodes.contains(parent) || omitted.contains(parent));
    for (auto edge = edges.lower_bound({parent, ""}); edge != edges.end() && edge->first == parent;
         ++edge) {
      const std::string& child = edge->second;
      const bool isFirstVisit = cameFrom.try_emplace(child, parent).second;
      if (isFirstVisit)
        queue.push_back(child);
      const bool isTheEdit =
          forwards ? belongsTo(cause, parent, child) : belongsTo(cause, child, parent);
      const bool childChanged = stateOf(child, before.nodes, after.nodes) != State::Same;
      if (stateOf(*edge, before.edges, after.edges) == State::Same ||
          !(isTheEdit || (isInChange && childChanged)))
        continue;
      if (excerpt.nodes.size() >= mostNodes && (cause.included().empty() || !isTheEdit)) {
        if (!excerpt.nodes.contains(child))
          omitted.insert(child);
        continue;
      }
      std::vector<NamedEdge> way{*edge};
      while (!excerpt.nodes.contains(way.back().first))
        way.emplace_back(cameFrom[way.back().first], way.back().first);
      std::ranges::for_each(way, keep);
    }
  }
  excerpt.omittedNodes = omitted.size();
  return excerpt;
}

} // namespace incmap
