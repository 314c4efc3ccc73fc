#include "report/commands/DiffOutput.h"

#include "report/Console.h"
#include "report/JsonParts.h"
#include "report/commands/ShowOutput.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline report {
namespace {

namespace json = llvm::json;

std::string nameIn(const NodeName& node) {
  return std::string(split(replaceAll(describe(node), "  ", "\n"), '\n').front());
}

} // namespace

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

} // namespace incmap::inline report
