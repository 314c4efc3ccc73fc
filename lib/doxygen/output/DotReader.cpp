// Reads the dot text that Doxygen leaves with DOT_CLEANUP=NO: one statement to a line.
#include "doxygen/output/PublishedGraph.h"

#include "support/Error.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

/// The string that opens at `text[0]`, which is left after its closing quote.
std::string takeQuoted(std::string_view& text) {
  std::string value;
  size_t at = 1;
  for (; at < text.size() && text[at] != '"'; ++at) {
    const bool isEscape = text[at] == '\\' && at + 1 < text.size();
    at += isEscape ? 1 : 0;
    if (!isEscape || text[at] != 'l') // `\l` wraps a long label.
      value += text[at];
  }
  text.remove_prefix(std::min(at + 1, text.size()));
  return value;
}

struct Attributes {
  std::string url;
  std::string label;
  bool isRed = false;
  bool pointsBack = false;
};

Attributes attributesOf(std::string_view text) {
  Attributes attributes;
  for (size_t equals = text.find("=\""); equals != std::string_view::npos;
       equals = text.find("=\"")) {
    const std::string_view before = text.substr(0, equals);
    const std::string_view name = before.substr(before.find_last_of("[, ") + 1);
    text.remove_prefix(equals + 1);
    std::string value = takeQuoted(text);
    if (name == "URL")
      attributes.url = std::move(value);
    else if (name == "label")
      attributes.label = std::move(value);
    else if (name == "color")
      attributes.isRed = value == "red";
    else if (name == "dir")
      attributes.pointsBack = value == "back";
  }
  return attributes;
}

unsigned takeNode(std::string_view& text) {
  text = trimmed(text);
  if (!text.starts_with("Node"))
    return noNode;
  const size_t end = std::min(text.find_first_not_of("0123456789", 4), text.size());
  const std::optional<unsigned> number = parseNumber(text.substr(4, end - 4));
  text = trimmed(text.substr(end));
  return number.value_or(noNode);
}

} // namespace

PublishedGraph readDot(std::string_view text, const std::string& path) {
  PublishedGraph graph;
  graph.labelled = true;
  bool closed = false;
  unsigned offset = 0; // Before 1.8.15 the numbers run on across graphs.
  for (std::string_view line : split(text, contains(text, "\n") ? '\n' : '\r')) {
    line = trimmed(line);
    closed |= line == "}";
    if (line.starts_with("digraph \"")) {
      line.remove_prefix(8);
      graph.title = takeQuoted(line);
    } else if (const unsigned from = takeNode(line); from != noNode && line.starts_with("->")) {
      line.remove_prefix(2);
      graph.edges.emplace_back(from - offset, takeNode(line) - offset);
      if (!graph.direction)
        graph.direction =
            attributesOf(line).pointsBack ? Direction::IncludedBy : Direction::Includes;
    } else if (from != noNode) {
      offset = graph.nodes.empty() ? from - 1 : offset;
      const Attributes attributes = attributesOf(line);
      graph.nodes.push_back({from - offset, parseLink(attributes.url, graph.strings),
                             graph.strings.keep(attributes.label), attributes.isRed});
    }
  }
  if (!closed || graph.nodes.empty() || !indexEdges(graph))
    fail(path, "{}; {}", graph.nodes.empty() ? "holds no graph that Doxygen drew" : "is cut off",
         damageRemedy);
  for (const auto& [entity, character] : {std::pair{"&lt;", "<"}, {"&gt;", ">"}, {"&amp;", "&"}})
    graph.title = replaceAll(graph.title, entity, character);
  return graph;
}

} // namespace incmap::inline doxygen
