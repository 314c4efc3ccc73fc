#include "report/formats/Html.h"

#include "report/commands/GraphOutput.h"
#include "support/Path.h"
#include "support/Process.h"
#include "support/Text.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace incmap {
namespace {

using State = Excerpt::State;

struct Look {
  const char* name;
  const char* sign; // Says with a character what the colour says.
  const char* style;
};

const Look& lookOf(State state) {
  static constexpr std::array<Look, 3> looks{
      {{"same", "", "solid"}, {"added", "+ ", "bold"}, {"removed", "\u2212 ", "dashed"}}};
  return looks[static_cast<size_t>(state)];
}

std::string dotText(const Excerpt& excerpt, size_t number) {
  std::string dot = fmt::format(
      "digraph \"change\" {{\n"
      "graph [id=\"figure{}\", rankdir=LR, bgcolor=transparent, nodesep=0.12, ranksep=0.35];\n"
      "node [shape=box, height=0.3, fontname=Helvetica, fontsize=11];\n"
      "edge [fontname=Helvetica, fontsize=10, arrowsize=0.7];\n",
      number);
  std::multiset<std::string_view> baseNames;
  for (const auto& node : excerpt.nodes)
    baseNames.insert(nameOf(node.first));
  std::map<std::string_view, size_t> ids;
  for (const auto& [name, state] : excerpt.nodes) {
    const size_t id = ids.emplace(name, ids.size()).first->second;
    dot += fmt::format("n{} [label=\"{}{}\", class={}, style={}];\n", id, lookOf(state).sign,
                       dotLabel(baseNames.count(nameOf(name)) > 1 ? name : nameOf(name)),
                       lookOf(state).name, lookOf(state).style);
  }
  for (const auto& [edge, state] : excerpt.edges) {
    const bool nodeSaysIt = excerpt.nodes.at(edge.first) != State::Same;
    dot += fmt::format("n{} -> n{} [class={}, style={}, label=\"{}\"];\n", ids[edge.first],
                       ids[edge.second], lookOf(state).name, lookOf(state).style,
                       state == State::Same || nodeSaysIt ? "" : lookOf(state).name);
  }
  return dot + "}\n";
}

std::string drawn(const Excerpt& excerpt, size_t number) {
  static const std::optional<std::string> program = findProgram("dot");
  const std::optional<ProcessOutput> output =
      program ? runProgram({*program, "-Tsvg"}, dotText(excerpt, number)) : std::nullopt;
  if (!output || !contains(output->out, "<svg "))
    return "";
  // Its titles would show our node numbers as tooltips, and its namespaces are implied in HTML.
  std::string svg;
  for (const std::string_view line :
       split(std::string_view(output->out).substr(output->out.find("<svg ")), '\n'))
    if (!line.starts_with("<title>") && !line.starts_with("<!--"))
      svg.append(line.substr(0, line.find(" xmlns=")))
          .append(contains(line, " xmlns=") ? " aria-hidden=\"true\">\n" : "\n");
  return svg;
}

} // namespace

std::string htmlText(std::string_view text) {
  std::string escaped;
  llvm::raw_string_ostream stream(escaped);
  llvm::printHTMLEscaped(printable(text), stream);
  return escaped;
}

std::string htmlFigure(const Excerpt& excerpt, size_t number, bool mayDraw) {
  std::string list;
  const auto note = [&](State state, const std::string& what) {
    if (state != State::Same)
      list += fmt::format(R"(<li class="{0}">{1}{0}: {2}</li>)", lookOf(state).name,
                          lookOf(state).sign, htmlText(what));
  };
  for (const auto& [edge, state] : excerpt.edges)
    note(state, edge.first + " includes " + edge.second);
  if (excerpt.edges.empty())
    for (const auto& [name, state] : excerpt.nodes)
      note(state, name);
  if (list.empty())
    return "";
  const std::string svg = mayDraw ? drawn(excerpt, number) : "";
  return fmt::format(
      R"(<figure><div class="drawing" tabindex="0">{}</div><figcaption>The graph of {}, published against today's. )"
      "Bold with + is added; dashed with \u2212 is removed.{}{}</figcaption>"
      "<details{}><summary>The changes as a list</summary><ul>{}</ul></details></figure>",
      svg, htmlText(excerpt.root),
      excerpt.omittedNodes > 0
          ? " Not shown: " + counted(excerpt.omittedNodes, "more changed node") + "."
          : "",
      mayDraw && svg.empty() ? " Install Graphviz for a picture." : "", svg.empty() ? " open" : "",
      list);
}

} // namespace incmap
