#include "doxygen/output/FilePage.h"

#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <pugixml.hpp>

#include <algorithm>

// Pages are HTML, often with a hand-written header, so only small pieces go to the XML parser.
namespace incmap {
namespace {

constexpr auto npos = std::string_view::npos;

std::string textOf(std::string_view html) {
  std::string bare;
  bool inTag = false;
  for (const char c : html) {
    if (!inTag && c != '<')
      bare += c;
    inTag = c == '<' || (inTag && c != '>');
  }
  if (!contains(bare, "&"))
    return bare;
  pugi::xml_document document;
  document.load_string(bare.c_str(), pugi::parse_fragment | pugi::parse_escapes);
  return document.first_child().value();
}

std::string withLowerCaseTags(std::string_view html) {
  std::string lowered(html);
  bool inTag = false;
  bool inValue = false;
  for (char& c : lowered) {
    inValue ^= inTag && c == '"';
    inTag = c == '<' || (inTag && (inValue || c != '>'));
    if (inTag && !inValue)
      c = llvm::toLower(c);
  }
  return lowered;
}

/// The path in "src/a.h File Reference", whose other words depend on the output language.
std::string pathInTitle(std::string_view title) {
  title = trimmed(title);
  for (const std::string_view english : {" File Reference", " Source File"})
    if (title.ends_with(english))
      return std::string(title.substr(0, title.size() - english.size()));
  for (std::string_view word : split(title, ' ')) {
    const size_t dot = word.rfind('.');
    if (dot != npos)
      word = word.substr(0, word.find_first_not_of("abcdefghijklmnopqrstuvwxyzCHP+", dot + 1));
    if (isCFamilyFile(word))
      return std::string(word);
  }
  return "";
}

std::vector<PageInclude> includeListOf(std::string_view html, StringStore& strings) {
  constexpr std::string_view opening = "<div class=\"textblock\"><code>";
  std::vector<PageInclude> includes;
  std::string_view block = between(html, opening, "</div>");
  for (size_t end = block.find("</code>"); end != npos; end = block.find("</code>")) {
    const std::string_view entry = block.substr(0, end);
    block.remove_prefix(end + 1);
    const std::string text =
        textOf(entry.substr(entry.find("<code>") == npos ? 0 : entry.find("<code>")));
    const std::string_view statement = trimmed(text);
    const size_t space = statement.find(' ');
    if (space == npos || !isOneOf(statement.substr(0, space), {"#include", "#import", "import"}))
      continue;
    PageInclude& include = includes.emplace_back();
    include.spelling = llvm::StringRef(statement.substr(space)).ltrim(" \"<").rtrim("\">;");
    include.link = parseLink(textOf(between(entry, "href=\"", "\"")), strings);
    include.link.external |= contains(entry, "class=\"elRef\"");
  }
  return includes;
}

/// In every language, only the caption of the include graph names the file.
std::map<std::string, Direction> graphsOf(std::string_view html, std::string_view fileName) {
  std::map<std::string, Direction> graphs;
  for (size_t at = html.find("class=\"dynheader"); at != npos && graphs.size() < 2;
       at = html.find("class=\"dynheader", at + 1)) {
    const std::string_view section = html.substr(at, 4096);
    const size_t center = section.find("class=\"center\"");
    const size_t image =
        std::min(center == npos ? section.find("class=\"zoom\"") : center, section.size());
    const std::string_view frame = section.substr(image, section.find("</div>", image) - image);
    const std::string name = pageOfLink(between(frame, "src=\"", "\""));
    const bool namesFile =
        contains(lowerCase(textOf(section.substr(0, section.find("</div>")))), lowerCase(fileName));
    if (!name.empty()) // Where dot failed, there is no image.
      graphs.try_emplace(name, directionOfGraphName(name).value_or(
                                   namesFile ? Direction::Includes : Direction::IncludedBy));
  }
  return graphs;
}

} // namespace

bool FilePage::showsGraph(Direction direction) const {
  return std::ranges::any_of(
      graphs, [&](const auto& graph) { return directionOfGraphName(graph.first) == direction; });
}

FilePage readFilePage(std::string_view html, const std::string& path) {
  std::string lowered;
  if (!contains(html, "<div"))
    html = lowered = withLowerCaseTags(html);
  if (html.rfind("</html>") == npos && html.rfind("<!-- contents -->") == npos)
    fail(path, "{}; restore the page or run Doxygen again",
         trimmed(html).empty() ? "is empty" : "is cut off");

  FilePage page;
  const std::string heading = textOf(between(html, "<div class=\"title\">", "<"));
  page.heading = isListingPage(stemOf(path)) ? heading : pathInTitle(heading);
  const std::string title = textOf(between(html, "<title>", "</title>"));
  const size_t colon = title.rfind(": "); // After the project's name.
  page.title = pathInTitle(std::string_view(title).substr(colon == npos ? 0 : colon + 2));
  if (page.title.empty())
    page.title = page.heading;
  // The lists of members, and then the source, make up most of a page.
  const std::string_view top = html.substr(0, html.find("<table class=\"memberdecls\""));
  page.includes = includeListOf(top, page.strings);
  page.graphs = graphsOf(top, nameOf(page.title));
  return page;
}

std::optional<DoxygenVersion> versionInPage(std::string_view html) {
  for (const std::string_view lead : {"content=\"Doxygen ", "Generated by Doxygen ",
                                      "alt=\"doxygen\"/></a> ", "alt=\"doxygen\"/>\n</a> "}) {
    const size_t at = html.find(lead);
    if (at == std::string_view::npos)
      continue;
    const std::string_view rest = html.substr(at + lead.size());
    const auto parts = split(rest.substr(0, rest.find_first_not_of("0123456789.")), '.');
    if (parts.size() >= 3 && parseNumber(parts[0]))
      return DoxygenVersion{parseNumber(parts[0]).value_or(1), parseNumber(parts[1]).value_or(0),
                            parseNumber(parts[2]).value_or(0)};
  }
  return std::nullopt;
}

std::set<std::string> linkedPages(std::string_view html) {
  std::set<std::string> pages;
  for (size_t at = html.find("href=\""); at != npos; at = html.find("href=\"", at + 1))
    pages.insert(pageOfLink(between(html.substr(at), "\"", "\"")));
  return pages;
}

} // namespace incmap
