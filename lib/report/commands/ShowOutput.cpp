#include "report/commands/ShowOutput.h"

#include "report/Console.h"
#include "report/JsonParts.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline report {

namespace json = llvm::json;

namespace {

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

std::string describe(const NodeName& node) {
  if (node.href.empty())
    return node.label.empty() ? "(unlinked)" : node.label;
  const std::string page = pageOfLink(node.href);
  return fmt::format(
      "{}  {}", node.label.empty() ? decodePageName(withoutSourceSuffix(page)).name : node.label,
      node.href);
}

json::Object jsonNode(const NodeName& node) {
  return json::Object{{"href", jsonTextOrNull(node.href)}, {"label", jsonTextOrNull(node.label)}};
}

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

} // namespace incmap::inline report
