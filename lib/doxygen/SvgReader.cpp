// Reads the SVG that Graphviz draws, also inside the frame that INTERACTIVE_SVG adds.
#include "doxygen/Picture.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <pugixml.hpp>

#include <algorithm>
#include <cstring>

namespace incmap {
namespace {

bool isRed(std::string_view colour) {
  return colour == "red" || colour == "#ff0000";
}

std::optional<unsigned> nodeNumber(std::string_view title) {
  return title.starts_with("Node") ? parseNumber(title.substr(4)) : std::nullopt;
}

/// Four fifths of the text are lines that only draw a curve or an arrowhead, or repeat a title in
/// a comment. Dropping them is quicker than parsing them.
void dropGeometry(std::string& text) {
  size_t kept = 0;
  for (size_t at = 0; at < text.size();) {
    const size_t end = std::min(text.find('\n', at), text.size() - 1) + 1;
    const std::string_view line(text.data() + at, end - at);
    const bool isShape = line.ends_with("/>\n") &&
                         (line.starts_with("<path ") || (line.starts_with("<polygon ") &&
                                                         !isRed(between(line, "stroke=\"", "\""))));
    if (!(isShape || (line.starts_with("<!--") && line.ends_with("-->\n"))) ||
        line.find('<', 1) != std::string_view::npos) {
      std::memmove(text.data() + kept, line.data(), line.size());
      kept += line.size();
    }
    at = end;
  }
  text.resize(kept);
}

class SvgWalker {
public:
  explicit SvgWalker(const std::string& path) : path_(path) { picture_.labelled = true; }

  Picture read(const pugi::xml_node& root) && {
    visit(root, 0);
    return std::move(picture_);
  }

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
        picture_.edges.emplace_back(
            nodeNumber(title.substr(0, arrow)).value_or(0),
            nodeNumber(title.substr(std::min(arrow + 2, title.size()))).value_or(0));
      } else if (kind == "node") {
        PictureNode& node = picture_.nodes.emplace_back();
        node.id = nodeNumber(title).value_or(0);
        describe(element, node, depth);
      } else {
        if (kind == "graph" && !title.empty())
          picture_.title = title;
        visit(element, depth + 1);
      }
    }
  }

  void describe(const pugi::xml_node& parent, PictureNode& node, unsigned depth) const {
    checkDepth(depth);
    for (const pugi::xml_node element : parent.children()) {
      const std::string_view name = element.name();
      if (name == "text") {
        node.label += replaceAll(element.child_value(), "\u00a0", " "); // Long labels are wrapped.
      } else if (name == "polygon") {
        node.cut |= isRed(element.attribute("stroke").value());
      } else if (name != "title") {
        if (name == "a")
          node.link = parseLink(
              element.attribute("xlink:href").as_string(element.attribute("href").value()));
        describe(element, node, depth + 1);
      }
    }
  }

  const std::string& path_;
  Picture picture_;
};

} // namespace

Picture readSvg(std::string text, const std::string& path) {
  constexpr std::string_view remedy = "restore the file or run Doxygen again";
  dropGeometry(text);
  const size_t start = text.find('<');
  const size_t end = text.rfind("</svg>");
  if (end == std::string::npos)
    fail(path, "{}; {}", trimmed(text).empty() ? "is empty" : "is cut off before </svg>", remedy);
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer_inplace(
      text.data() + start, end + 6 - start, pugi::parse_escapes | pugi::parse_embed_pcdata,
      pugi::encoding_utf8);
  if (!result)
    fail(path, "is not well-formed SVG ({}); {}", result.description(), remedy);
  Picture picture = SvgWalker(path).read(document);
  if (!picture.hasRoot() &&
      !picture.nodes.empty()) { // Before 1.8.15 the numbers run on across graphs.
    const unsigned offset = picture.nodes.front().id - 1;
    for (PictureNode& node : picture.nodes)
      node.id -= offset;
    for (Edge& edge : picture.edges)
      edge = {edge.first - offset, edge.second - offset};
  }
  if (picture.nodes.empty() || !indexEdges(picture))
    fail(path, "holds no graph that Doxygen drew; {}", remedy);
  return picture;
}

} // namespace incmap
