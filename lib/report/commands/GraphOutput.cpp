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

void addArrow(Diagram& diagram, const std::string& from, const std::string& to,
              const Include& include) {
  Diagram::Arrow& arrow = diagram.arrows[{from, to}];
  ++arrow.includes;
  arrow.compiled |= include.compiled;
}

std::map<std::string, size_t> numberNodes(const Diagram& diagram) {
  std::map<std::string, size_t> numbers;
  for (const auto& [ends, arrow] : diagram.arrows)
    numbers[ends.first] = numbers[ends.second] = 0;
  size_t next = 0;
  for (auto& entry : numbers)
    entry.second = next++;
  return numbers;
}

std::string mermaidLabel(std::string_view text) {
  std::string label;
  for (const char c : printable(text))
    label += contains("\"#<>&`%;\\[]{}|*$:", {&c, 1}) ? fmt::format("#{};", static_cast<int>(c))
                                                      : std::string(1, c);
  return label;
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

Diagram diagramOfFiles(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                       bool withExternal) {
  Diagram diagram;
  for (const IncludeId id : includes) {
    const Include& include = graph.includes[id];
    const bool inProject = include.target != noId && graph.files[include.target].inProject();
    if (!include.disabled && (inProject || withExternal))
      addArrow(diagram, graph.pathOf(include.file),
               inProject ? graph.pathOf(include.target) : "<" + include.spelling.str() + ">",
               include);
  }
  return diagram;
}

Diagram diagramOfComponents(const IncludeGraph& graph, const std::vector<IncludeId>& includes,
                            const Policy& policy) {
  const Ownership ownership = assignOwners(graph, policy);
  Diagram diagram{{}, true};
  for (const IncludeId id : includes) {
    const Include& include = graph.includes[id];
    const ComponentId from = ownership.owner[include.file];
    const ComponentId to = ownership.ownerOfTarget(include);
    if (!include.disabled && from != noId && to != noId && from != to)
      addArrow(diagram, policy.nameOf(from), policy.nameOf(to), include);
  }
  return diagram;
}

std::string diagramAsText(const Diagram& diagram, const WriteOptions& options) {
  Console console(options);
  for (const auto& [ends, arrow] : diagram.arrows)
    console.line(fmt::format("{} -> {}  {}{}", ends.first, ends.second,
                             counted(arrow.includes, "include"),
                             arrow.compiled ? "" : "  (not compiled)"));
  return console.text();
}

std::string diagramAsJson(const Diagram& diagram, const Diagnostics& diagnostics) {
  const auto jsonArrow = [](const auto& entry) {
    return json::Object{{"from", jsonText(entry.first.first)},
                        {"to", jsonText(entry.first.second)},
                        {"includes", entry.second.includes},
                        {"compiled", entry.second.compiled}};
  };
  return jsonDocument("graph",
                      json::Object{{"edges", json::Array()},
                                   {"dependencies", jsonArray(diagram.arrows, jsonArrow)}},
                      diagnostics);
}

std::string diagramAsDot(const Diagram& diagram) {
  const std::map<std::string, size_t> numbers = numberNodes(diagram);
  std::string text = "digraph includes {\n  rankdir=LR;\n  node [shape=box];\n";
  for (const auto& [name, number] : numbers)
    text += fmt::format("  n{} [label=\"{}\"];\n", number, dotLabel(name));
  for (const auto& [ends, arrow] : diagram.arrows)
    text += fmt::format("  n{} -> n{}{}{};\n", numbers.at(ends.first), numbers.at(ends.second),
                        diagram.showsCounts ? fmt::format(" [label={}]", arrow.includes) : "",
                        arrow.compiled ? "" : " [style=dashed]");
  return text + "}\n";
}

std::string diagramAsMermaid(const Diagram& diagram) {
  const std::map<std::string, size_t> numbers = numberNodes(diagram);
  std::string text = "flowchart LR\n";
  for (const auto& [name, number] : numbers)
    text += fmt::format("  n{}[\"{}\"]\n", number, mermaidLabel(name));
  for (const auto& [ends, arrow] : diagram.arrows)
    text += fmt::format("  n{} {}{} n{}\n", numbers.at(ends.first), arrow.compiled ? "-->" : "-.->",
                        diagram.showsCounts ? fmt::format("|{}|", arrow.includes) : "",
                        numbers.at(ends.second));
  return text;
}

} // namespace incmap::inline report
