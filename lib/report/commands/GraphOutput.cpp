#include "report/commands/GraphOutput.h"

#include "isolation/Chains.h"
#include "report/Console.h"
#include "report/JsonParts.h"
#include "support/Text.h"

#include <fmt/format.h>

namespace incmap::inline report {
namespace {

namespace json = llvm::json;

struct Use {
  size_t units = 0;
  const Unit* first = nullptr;
};

IdVector<IncludeId, Use> usesOfIncludes(const IncludeGraph& graph) {
  const auto add = [](Use& use, const Use& more) {
    use.units += more.units;
    if (use.first == nullptr || (more.first != nullptr && more.first < use.first))
      use.first = more.first;
  };
  IdVector<ViewId, Use> ofViews(graph.views.size());
  UnitWalker walker(graph);
  for (const Unit& unit : graph.units)
    for (const ViewId view : walker.viewsOf(unit))
      add(ofViews[view], {1, &unit});
  IdVector<IncludeId, Use> uses(graph.includes.size());
  for (const ViewId view : graph.views.ids())
    for (const IncludeId id : graph.views[view].includes)
      add(uses[id], ofViews[view]);
  return uses;
}

std::map<std::string_view, size_t> numberNodes(const Chart& chart) {
  std::map<std::string_view, size_t> numbers;
  for (const std::string& name : chart.nodes)
    numbers.emplace(name, numbers.size());
  return numbers;
}

std::string mermaidLabel(std::string_view text) {
  std::string label;
  for (const char c : printable(text))
    label += contains("\"#<>&`%;\\[]{}|*$:", {&c, 1}) ? fmt::format("#{};", static_cast<int>(c))
                                                      : std::string(1, c);
  return label;
}

/// Only a count goes without quotes.
std::string quotedLabel(const std::string& label) {
  return parseNumber(label) ? label : '"' + label + '"';
}

std::string chartAsDot(const Chart& chart) {
  const auto numbers = numberNodes(chart);
  std::string text = "digraph includes {\n  rankdir=LR;\n  node [shape=box];\n";
  for (const auto& [name, number] : numbers)
    text += fmt::format("  n{} [label=\"{}\"];\n", number, dotLabel(name));
  for (const auto& [ends, arrow] : chart.arrows)
    text += fmt::format("  n{} -> n{}{}{}{};\n", numbers.at(ends.first), numbers.at(ends.second),
                        arrow.label.empty() ? ""
                                            : " [label=" + quotedLabel(dotLabel(arrow.label)) + "]",
                        arrow.compiled ? "" : " [style=dashed]",
                        arrow.isBlamed ? " [color=red, fontcolor=red, penwidth=2.5]" : "");
  return text + "}\n";
}

std::string chartAsMermaid(const Chart& chart) {
  const auto numbers = numberNodes(chart);
  std::string text = "flowchart LR\n";
  for (const auto& [name, number] : numbers)
    text += fmt::format("  n{}[\"{}\"]\n", number, mermaidLabel(name));
  std::vector<size_t> blamed;
  size_t count = 0;
  for (const auto& [ends, arrow] : chart.arrows) {
    text +=
        fmt::format("  n{} {}{} n{}\n", numbers.at(ends.first), arrow.compiled ? "-->" : "-.->",
                    arrow.label.empty() ? "" : "|" + quotedLabel(mermaidLabel(arrow.label)) + "|",
                    numbers.at(ends.second));
    if (arrow.isBlamed)
      blamed.push_back(count);
    ++count;
  }
  if (!blamed.empty())
    text += fmt::format("  linkStyle {} stroke:red,stroke-width:3px\n", join(blamed, ","));
  return text;
}

} // namespace

std::string dotLabel(std::string_view text) {
  return replaceAll(replaceAll(replaceAll(printable(text), "&", "&amp;"), "\\", "\\\\"), "\"",
                    "\\\"");
}

std::string edgesAsText(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                        const WriteOptions& options) {
  Console console(options);
  for (const IncludeId id : includes) {
    const Step step = describeInclude(graph, id);
    const Include& include = graph.includes[id];
    console.line(fmt::format("{} -> {}{}{}{}", locationOf(step.file, step.line),
                             step.target.empty() ? step.spelling + " (not found)" : step.target,
                             step.condition.empty() ? "" : "  when " + step.condition,
                             include.forced() ? "  (forced)" : "",
                             include.compiled ? "" : "  (not compiled)"));
  }
  return console.text();
}

std::string edgesAsJson(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                        const Diagnostics& diagnostics) {
  const IdVector<IncludeId, Use> uses = usesOfIncludes(graph);
  const auto jsonEdge = [&](IncludeId id) {
    const Include& include = graph.includes[id];
    json::Object edge = jsonStep(describeInclude(graph, id));
    edge["angled"] = include.angled;
    edge["compiled"] = include.compiled;
    edge["forced"] = include.forced();
    edge["units"] = uses[id].units;
    edge["command"] = nullptr;
    if (const Unit* unit = uses[id].first)
      edge["command"] = json::Object{{"build", jsonText(graph.builds[unit->build])},
                                     {"entry", unit->entry},
                                     {"source", jsonText(graph.pathOf(unit->source))}};
    return edge;
  };
  return jsonDocument("graph", json::Object{{"edges", jsonArray(includes, jsonEdge)}}, diagnostics);
}

std::string chartAsText(const Chart& chart, const WriteOptions& options) {
  Console console(options);
  for (const auto& [ends, arrow] : chart.arrows)
    console.line(fmt::format(
        "{} -> {}  {}{}{}", ends.first, ends.second, counted(arrow.includes, "include"),
        arrow.compiled ? "" : "  (not compiled)", arrow.isBlamed ? "  (breaks a rule)" : ""));
  return console.text();
}

std::string chartAsJson(const Chart& chart, const Diagnostics& diagnostics) {
  const auto jsonArrow = [](const auto& entry) {
    return json::Object{{"from", jsonText(entry.first.first)},
                        {"to", jsonText(entry.first.second)},
                        {"includes", entry.second.includes},
                        {"compiled", entry.second.compiled},
                        {"blamed", entry.second.isBlamed}};
  };
  return jsonDocument(
      "graph",
      json::Object{{"edges", json::Array()}, {"dependencies", jsonArray(chart.arrows, jsonArrow)}},
      diagnostics);
}

std::string chartAsPicture(const Chart& chart, std::string_view format, Diagnostics& diagnostics) {
  constexpr size_t mostEdges = 500; // Mermaid's defaults.
  constexpr size_t mostCharacters = 50'000;
  if (format == "dot")
    return chartAsDot(chart);
  std::string text = chartAsMermaid(chart);
  if (chart.arrows.size() > mostEdges || text.size() > mostCharacters)
    diagnostics.push_back(
        {Severity::Warning,
         fmt::format(
             "Mermaid draws at most {} arrows and {} characters by default, and this has {} "
             "and {}; draw less, or use --format dot",
             mostEdges, mostCharacters, chart.arrows.size(), text.size())});
  return text;
}

} // namespace incmap::inline report
