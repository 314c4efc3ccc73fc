#include "report/Pictures.h"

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

json::Array jsonEdges(const Picture& picture, std::vector<Edge> edges) {
  for (Edge& edge : edges)
    edge = {picture.nodes[edge.first].id, picture.nodes[edge.second].id};
  std::ranges::sort(edges);
  return jsonArray(edges, [](const Edge& edge) {
    return json::Object{{"from", edge.first}, {"to", edge.second}};
  });
}

NodeName nameOfNode(const PictureNode& node) {
  return {std::string(node.link.href), std::string(node.label)};
}

std::vector<PictureNode> nodesById(const Picture& picture) {
  std::vector<PictureNode> nodes = picture.nodes;
  std::ranges::sort(nodes, {}, &PictureNode::id);
  return nodes;
}

} // namespace

std::string showAsText(const std::vector<Picture>& pictures, const WriteOptions& options) {
  Console console(options);
  for (const Picture& picture : pictures) {
    const bool hasEdges = picture.evidence == Evidence::Edges;
    const std::vector<Edge> edges = hasEdges ? picture.edges : provenEdges(picture);
    const auto linked = std::ranges::count_if(
        picture.nodes, [](const PictureNode& node) { return !node.link.href.empty(); });
    console.gap();
    console.heading(
        fmt::format("{}{}: {} ({} linked), {}{}", picture.title,
                    picture.direction ? fmt::format(" ({})", toString(*picture.direction)) : "",
                    counted(picture.nodes.size(), "node"), linked,
                    hasEdges ? counted(edges.size(), "edge")
                             : fmt::format("no edges, but its order proves {}", edges.size()),
                    picture.partial ? "; only part of the graph" : ""));
    std::map<unsigned, std::set<unsigned>> children;
    for (const auto& [from, to] : edges)
      children[picture.nodes[from].id].insert(picture.nodes[to].id);
    for (const PictureNode& node : nodesById(picture)) {
      std::string line = fmt::format("{:5}  {}{}", node.id,
                                     node.id == 1 ? picture.title : describe(nameOfNode(node)),
                                     node.cut ? "  (cut off)" : "");
      for (const unsigned child : children[node.id])
        line += fmt::format("{} {}", child == *children[node.id].begin() ? "  ->" : "", child);
      console.line(line);
    }
  }
  return console.text();
}

std::string showAsJson(const std::vector<Picture>& pictures) {
  const auto jsonPicture = [](const Picture& picture) {
    const auto jsonNumbered = [](const PictureNode& node) {
      json::Object object = jsonNode(nameOfNode(node));
      object["id"] = node.id;
      return object;
    };
    return json::Object{
        {"file", jsonText(picture.title)},
        {"kind", jsonTextOrNull(picture.direction ? toString(*picture.direction) : "")},
        {"evidence", jsonText(toString(picture.evidence))},
        {"partial", picture.partial},
        {"nodes", jsonArray(nodesById(picture), jsonNumbered)},
        {"edges", jsonEdges(picture, picture.edges)},
        {"proven_edges", jsonEdges(picture, provenEdges(picture))}};
  };
  return jsonDocument("show", json::Object{{"graphs", jsonArray(pictures, jsonPicture)}}, {});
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
