#include "report/commands/ShowOutput.h"

#include "report/Console.h"
#include "report/JsonParts.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap {
namespace {

namespace json = llvm::json;

std::string describe(const NodeName& node) {
  if (node.href.empty())
    return node.label.empty() ? "(unlinked)" : node.label;
  const std::string page = pageOfLink(node.href);
  return fmt::format(
      "{}  {}", node.label.empty() ? decodePageName(withoutSourceSuffix(page)).name : node.label,
      node.href);
}

std::string nameIn(const NodeName& node) {
  return std::string(split(replaceAll(describe(node), "  ", "\n"), '\n').front());
}

json::Object jsonNode(const NodeName& node) {
  return json::Object{{"href", jsonTextOrNull(node.href)}, {"label", jsonTextOrNull(node.label)}};
}

json::Array jsonEdges(const PublishedGraph& graph, std::vector<Edge> edges) {
  for (Edge& edge : edges)
    edge = {graph.nodes[edge.first].id, graph.nodes[edge.second].id};
  std::ranges::sort(edges);
  return jsonArray(edges, [](const Edge& edge) {
    return json::Object{{"from", edge.first}, {"to", edge.second}};
  });
}

NodeName nameOfNode(const PublishedNode& node) {
  return {std::string(node.link.href), std::string(node.label)};
}

std::vector<PublishedNode> nodesById(const PublishedGraph& graph) {
  std::vector<PublishedNode> nodes = graph.nodes;
  std::ranges::sort(nodes, {}, &PublishedNode::id);
  return nodes;
}

} // namespace

std::string showAsText(const std::vector<PublishedGraph>& graphs, const WriteOptions& options) {
  Console console(options);
  for (const PublishedGraph& graph : graphs) {
    const bool hasEdges = graph.evidence == Evidence::Edges;
    const std::vector<Edge> edges = hasEdges ? graph.edges : provenEdges(graph);
    const auto linked = std::ranges::count_if(
        graph.nodes, [](const PublishedNode& node) { return !node.link.href.empty(); });
    console.gap();
    console.heading(
        fmt::format("{}{}: {} ({} linked), {}{}", graph.title,
                    graph.direction ? fmt::format(" ({})", toString(*graph.direction)) : "",
                    counted(graph.nodes.size(), "node"), linked,
                    hasEdges ? counted(edges.size(), "edge")
                             : fmt::format("no edges, but its order proves {}", edges.size()),
                    graph.partial ? "; only part of the graph" : ""));
    std::map<unsigned, std::set<unsigned>> children;
    for (const auto& [from, to] : edges)
      children[graph.nodes[from].id].insert(graph.nodes[to].id);
    for (const PublishedNode& node : nodesById(graph)) {
      std::string line = fmt::format("{:5}  {}{}", node.id,
                                     node.id == 1 ? graph.title : describe(nameOfNode(node)),
                                     node.cut ? "  (cut off)" : "");
      for (const unsigned child : children[node.id])
        line += fmt::format("{} {}", child == *children[node.id].begin() ? "  ->" : "", child);
      console.line(line);
    }
  }
  return console.text();
}

std::string showAsJson(const std::vector<PublishedGraph>& graphs) {
  const auto jsonGraph = [](const PublishedGraph& graph) {
    const auto jsonNumbered = [](const PublishedNode& node) {
      json::Object object = jsonNode(nameOfNode(node));
      object["id"] = node.id;
      return object;
    };
    return json::Object{{"file", jsonText(graph.title)},
                        {"kind", jsonTextOrNull(graph.direction ? toString(*graph.direction) : "")},
                        {"evidence", jsonText(toString(graph.evidence))},
                        {"partial", graph.partial},
                        {"nodes", jsonArray(nodesById(graph), jsonNumbered)},
                        {"edges", jsonEdges(graph, graph.edges)},
                        {"proven_edges", jsonEdges(graph, provenEdges(graph))}};
  };
  return jsonDocument("show", json::Object{{"graphs", jsonArray(graphs, jsonGraph)}}, {});
}

std::string diffAsText(const DocsChange& change, const WriteOptions& options) {
  constexpr size_t mostGraphs = 20;
  constexpr size_t mostLines = 10;
  Console console(options);
  for (const GraphChange& graph :
       std::span(change.graphs).first(console.shown(change.graphs.size(), mostGraphs))) {
    std::vector<std::string> lines;
    for (const auto& [sign, nodes] :
         {std::pair{'+', &graph.addedNodes}, {'-', &graph.removedNodes}}) {
      if (const auto nameless = static_cast<size_t>(std::ranges::count(*nodes, NodeName()));
          nameless > 0)
        lines.push_back(fmt::format("{} {}", sign, counted(nameless, "unlinked node")));
      for (const NodeName& node : *nodes)
        if (node != NodeName())
          lines.push_back(fmt::format("{} node {}", sign, describe(node)));
    }
    for (const auto& [sign, edges] :
         {std::pair{'+', &graph.addedEdges}, {'-', &graph.removedEdges}})
      for (const auto& [from, to] : *edges)
        lines.push_back(fmt::format("{} edge {} -> {}", sign, nameIn(from), nameIn(to)));
    console.heading(fmt::format("{} ({})", graph.file, toString(graph.kind)));
    for (const std::string& line : std::span(lines).first(console.shown(lines.size(), mostLines)))
      console.line("  " + line);
    console.folded(lines.size(), mostLines, "more change", "  ");
  }
  console.folded(change.graphs.size(), mostGraphs, "more graph");
  console.diagnostics(change.unreadable);
  console.line(fmt::format("{} of {} {}.", change.graphs.size(), counted(change.compared, "graph"),
                           change.graphs.size() == 1 ? "differs" : "differ"));
  return console.text();
}

std::string diffAsJson(const DocsChange& change) {
  const auto jsonEdge = [](const std::pair<NodeName, NodeName>& edge) {
    return json::Object{{"from", jsonNode(edge.first)}, {"to", jsonNode(edge.second)}};
  };
  const auto jsonChange = [&](const GraphChange& graph) {
    return json::Object{{"file", jsonText(graph.file)},
                        {"kind", jsonText(toString(graph.kind))},
                        {"name", jsonText(graph.name)},
                        {"added_nodes", jsonArray(graph.addedNodes, jsonNode)},
                        {"removed_nodes", jsonArray(graph.removedNodes, jsonNode)},
                        {"added_edges", jsonArray(graph.addedEdges, jsonEdge)},
                        {"removed_edges", jsonArray(graph.removedEdges, jsonEdge)}};
  };
  return jsonDocument("diff", json::Object{{"graphs", jsonArray(change.graphs, jsonChange)}},
                      change.unreadable);
}

} // namespace incmap
