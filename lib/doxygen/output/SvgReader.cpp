// Reads the SVG that Graphviz draws, also inside the frame that INTERACTIVE_SVG adds.
#include "doxygen/output/PublishedGraph.h"

#include "doxygen/output/SvgGroups.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <pugixml.hpp>

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

std::optional<unsigned> numberInTitle(std::string_view title) {
  return title.starts_with("Node") ? parseNumber(title.substr(4)) : std::nullopt;
}

class SvgWalker {
public:
  SvgWalker(const std::string& path, PublishedGraph& graph) : path_(path), graph_(graph) {}

  void read(const pugi::xml_node& root) { visit(root, 0); }

private:
  void checkDepth(unsigned depth) const {
    if (depth > limits::nesting)
      fail(path_, "is nested deeper than the limit of {}; check that Doxygen drew it",
           limits::nesting);
  }

  // Nodes are joined to edges by title: the ids are numbered otherwise in a cut-off graph.
  void visit(const pugi::xml_node& parent, unsigned depth) {
    checkDepth(depth);
    for (const pugi::xml_node element : parent.children()) {
      const std::string_view kind = element.attribute("class").value();
      const std::string_view title = element.child_value("title");
      if (kind == "edge") {
        const size_t arrow = std::min(title.find("->"), title.size());
        graph_.edges.emplace_back(
            numberInTitle(title.substr(0, arrow)).value_or(0),
            numberInTitle(title.substr(std::min(arrow + 2, title.size()))).value_or(0));
      } else if (kind == "node") {
        PublishedNode& node = graph_.nodes.emplace_back();
        node.id = numberInTitle(title).value_or(0);
        std::string label;
        describe(element, node, label, depth);
        node.label = graph_.strings.keep(label);
      } else {
        if (kind == "graph" && !title.empty())
          graph_.title = title;
        visit(element, depth + 1);
      }
    }
  }

  void describe(const pugi::xml_node& parent, PublishedNode& node, std::string& label,
                unsigned depth) {
    checkDepth(depth);
    for (const pugi::xml_node element : parent.children()) {
      const std::string_view name = element.name();
      if (name == "text") {
        label += replaceAll(element.child_value(), "\u00a0", " "); // Long labels are wrapped.
      } else if (name == "polygon") {
        node.cut |= isCutColour(element.attribute("stroke").value());
      } else if (name != "title") {
        if (name == "a")
          node.link = parseLink(
              element.attribute("xlink:href").as_string(element.attribute("href").value()),
              graph_.strings);
        describe(element, node, label, depth + 1);
      }
    }
  }

  const std::string& path_;
  PublishedGraph& graph_;
};

} // namespace

PublishedGraph readSvg(std::string_view svg, const std::string& path) {

  PublishedGraph graph;
  graph.labelled = true;
  std::string text = takePlainGroups(svg, graph);
  const size_t start = text.find('<');
  const size_t end = text.rfind("</svg>");
  if (end == std::string::npos)
    fail(path, "{}; {}",
         trimmed(text).empty() && graph.nodes.empty() ? "is empty" : "is cut off before </svg>",
         damageRemedy);
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer_inplace(
      text.data() + start, end + 6 - start, pugi::parse_escapes | pugi::parse_embed_pcdata,
      pugi::encoding_utf8);
  if (!result)
    fail(path, "is not well-formed SVG ({}); {}", result.description(), damageRemedy);
  SvgWalker(path, graph).read(document);
  if (!graph.hasRoot() && !graph.nodes.empty()) { // Before 1.8.15 the numbers run on across graphs.
    const unsigned offset = graph.nodes.front().id - 1;
    for (PublishedNode& node : graph.nodes)
      node.id -= offset;
    for (Edge& edge : graph.edges)
      edge = {edge.first - offset, edge.second - offset};
  }
  if (graph.nodes.empty() || !indexEdges(graph))
    fail(path, "holds no graph that Doxygen drew; {}", damageRemedy);
  return graph;
}

} // namespace incmap::inline doxygen
