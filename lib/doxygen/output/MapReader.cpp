// Reads a .map file, also as people save it: amid other text, or as loose HTML.
#include "doxygen/output/PublishedGraph.h"

#include "support/Error.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <pugixml.hpp>

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

/// Moves one `name=value` from the HTML to the XML, in lower case and quoted.
void repairAttribute(std::string_view& html, std::string& xml) {
  const size_t nameEnd = std::min(html.find_first_of("=> \t\r\n", 1), html.size());
  const std::string name = lowerCase(html.substr(0, nameEnd));
  html = llvm::StringRef(html.substr(nameEnd)).ltrim();
  if (!html.starts_with('='))
    return;
  html = llvm::StringRef(html.substr(1)).ltrim();
  const bool quoted = html.starts_with('"') || html.starts_with('\'');
  const size_t end =
      std::min(quoted ? html.find(html[0], 1) : html.find_first_of("> \t\r\n"), html.size());
  const std::string_view value = quoted ? html.substr(1, end - 1) : html.substr(0, end);
  xml += fmt::format(" {}=\"{}\"", name, replaceAll(value, "\"", "&quot;"));
  html.remove_prefix(std::min(html.size(), end + (quoted ? 1 : 0)));
}

/// HTML allows capitals, unquoted values and unclosed areas; pugixml does not.
std::string repairHtml(std::string_view html) {
  std::string xml;
  for (size_t open = html.find('<'); open != std::string_view::npos; open = html.find('<')) {
    html.remove_prefix(open + 1);
    const std::string tag = lowerCase(html.substr(0, html.find_first_of("> \t\r\n")));
    if (tag != "map" && tag != "area")
      continue;
    xml += "<" + tag;
    html.remove_prefix(tag.size());
    while (!(html = llvm::StringRef(html).ltrim("/ \t\r\n")).empty() && html[0] != '>')
      repairAttribute(html, xml);
    xml += tag == "map" ? ">" : "/>";
  }
  return xml + "</map>";
}

struct Area {
  std::string_view id;
  std::string_view href;
  std::string_view shape;
  std::string_view coords;
  bool isPlain = true; // False if only a browser would make sense of it.
};

/// In one pass over each area's attributes, as large docs have a great many.
std::vector<Area> areasOf(const pugi::xml_node& map) {
  std::vector<Area> areas;
  for (const pugi::xml_node element : map.children()) {
    if (element.type() != pugi::node_element)
      continue;
    Area& area = areas.emplace_back();
    area.isPlain = std::string_view(element.name()) == "area" && element.first_child().empty();
    for (auto each = element.first_attribute(); !each.empty(); each = each.next_attribute()) {
      const std::string_view name = each.name();
      if (name == "id")
        area.id = each.value();
      else if (name == "href")
        area.href = each.value();
      else if (name == "shape")
        area.shape = each.value();
      else if (name == "coords")
        area.coords = each.value();
      else if (llvm::StringRef(name).equals_insensitive("href"))
        area.isPlain = false;
    }
    area.isPlain &= !area.id.empty();
  }
  return areas;
}

std::optional<unsigned> nodeNumber(std::string_view id) {
  return llvm::StringRef(id).take_front(4).equals_insensitive("node") ? parseNumber(id.substr(4))
                                                                      : std::nullopt;
}

void addArea(const Area& area, PublishedGraph& graph, const std::string& path) {
  const std::string_view id = area.id;
  if (const std::optional<unsigned> number = nodeNumber(id)) {
    graph.nodes.push_back({*number, parseLink(area.href, graph.strings), ""});
    if (id.size() >= 10) // Node000007 came with edges, in 1.9.7.
      graph.evidence = Evidence::Edges;
    else // Only a map without edges needs its layout.
      graph.nodes.back().top = parseNumber(between(area.coords, ",", ",")).value_or(0);
  } else if (id.starts_with("edge")) {
    const std::vector<std::string_view> parts = split(id, '_');
    const Edge edge{parts.size() > 2 ? nodeNumber(parts[1]).value_or(0) : 0,
                    parts.size() > 2 ? nodeNumber(parts[2]).value_or(0) : 0};
    if (edge.first != 0 && (graph.edges.empty() || graph.edges.back() != edge))
      graph.edges.push_back(edge); // A long edge has several areas in a row.
  } else if (id.empty() && area.shape != "poly") {
    fail(path, "has an area without a node id, like the copy of a map inside a page; use the .map "
               "file, or the whole html folder");
  }
}

} // namespace

PublishedGraph readMap(std::string_view text, const std::string& path) {
  const auto findTag = [&](std::string_view tag, size_t from) {
    const size_t exact = text.find(tag, from);
    return exact != std::string_view::npos ? exact
                                           : llvm::StringRef(text).find_insensitive(tag, from);
  };
  const size_t start = findTag("<map", 0);
  if (start == std::string_view::npos)
    fail(path, "{}; {}", trimmed(text).empty() ? "is empty" : "holds no <map> element",
         damageRemedy);
  const size_t end = findTag("</map>", start);
  if (end == std::string_view::npos)
    failAt(path, lineAt(text, text.size() - 1), "is cut off before </map>; {}", damageRemedy);
  const std::string_view element = text.substr(start, end + 6 - start);

  pugi::xml_document document;
  const bool isXml = document.load_buffer(element.data(), element.size(), pugi::parse_default,
                                          pugi::encoding_utf8);
  std::vector<Area> areas = areasOf(document.child("map"));
  if (!isXml || document.child("map").attribute("id").empty() ||
      !std::ranges::all_of(areas, &Area::isPlain)) {
    if (const pugi::xml_parse_result result = document.load_string(repairHtml(element).c_str());
        !result)
      failAt(path, lineAt(text, start), "is not a well-formed map ({}); {}", result.description(),
             damageRemedy);
    areas = areasOf(document.child("map"));
  }

  PublishedGraph graph;
  const pugi::xml_node map = document.child("map");
  graph.title = map.attribute(map.attribute("id").empty() ? "name" : "id").value();
  if (graph.title == "G") // Up to 1.8.1, every map had this name.
    graph.title.clear();
  graph.evidence = Evidence::Nodes;
  graph.nodes.reserve(areas.size());
  for (const Area& area : areas)
    addArea(area, graph, path);
  // Only maps from before 1.8.15 leave out the root, and they hold nothing but links.
  const bool allLinked =
      std::ranges::none_of(graph.nodes, [](const auto& node) { return node.link.href.empty(); });
  if (graph.evidence == Evidence::Nodes && !graph.hasRoot() && allLinked)
    graph.evidence = Evidence::Links;
  graph.partial = !indexEdges(graph) || (graph.evidence != Evidence::Links && !graph.hasRoot());
  std::ranges::sort(graph.edges);
  graph.edges.erase(std::unique(graph.edges.begin(), graph.edges.end()), graph.edges.end());
  return graph;
}

} // namespace incmap::inline doxygen
