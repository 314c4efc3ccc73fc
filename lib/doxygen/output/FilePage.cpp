#include "doxygen/output/FilePage.h"

#include "doxygen/output/HtmlText.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

constexpr auto npos = std::string_view::npos;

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

std::vector<PageInclude> includesIn(std::string_view block, StringStore& strings) {
  std::vector<PageInclude> includes;
  for (size_t end = block.find("</code>"); end != npos; end = block.find("</code>")) {
    const std::string_view entry = block.substr(0, end);
    block.remove_prefix(end + 1);
    const std::string text =
        textOfHtml(entry.substr(entry.find("<code>") == npos ? 0 : entry.find("<code>")));
    const std::string_view statement = trimmed(text);
    const size_t space = statement.find(' ');
    if (space == npos || !isOneOf(statement.substr(0, space), {"#include", "#import", "import"}))
      continue;
    PageInclude& include = includes.emplace_back();
    include.spelling = llvm::StringRef(statement.substr(space)).ltrim(" \"<").rtrim("\">;");
    include.link = parseLink(textOfHtml(between(entry, "href=\"", "\"")), strings);
    include.link.external |= contains(entry, "class=\"elRef\"");
  }
  return includes;
}

/// A layout file may put the list anywhere on the page.
std::vector<PageInclude> includeListOf(std::string_view html, StringStore& strings) {
  constexpr std::string_view opening = "<div class=\"textblock\"><code>";
  for (size_t at = html.find(opening); at != npos; at = html.find(opening, at + 1))
    if (auto includes = includesIn(between(html.substr(at), opening, "</div>"), strings);
        !includes.empty())
      return includes;
  return {};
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
    const bool namesFile = contains(
        lowerCase(textOfHtml(section.substr(0, section.find("</div>")))), lowerCase(fileName));
    // Where dot failed, there is no image. The members' call graphs are not the file's.
    if (!name.empty() && !name.ends_with("cgraph"))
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
    fail(path, "{}; restore the page or run incmap refresh",
         trimmed(html).empty() ? "is empty" : "is cut off");

  FilePage page;
  const std::string heading = textOfHtml(between(html, "<div class=\"title\">", "<"));
  page.heading = isListingPage(stemOf(path)) ? heading : pathInTitle(heading);
  const std::string title = textOfHtml(between(html, "<title>", "</title>"));
  const size_t colon = title.rfind(": "); // After the project's name.
  page.title = pathInTitle(std::string_view(title).substr(colon == npos ? 0 : colon + 2));
  if (page.title.empty())
    page.title = page.heading;
  if (isListingPage(stemOf(path)))
    return page;
  // The members' details, and then the source, make up most of a page. The usual layout has all
  // that we want above them.
  const std::string_view top = html.substr(0, html.find("<div class=\"memitem\""));
  page.includes = includeListOf(top, page.strings);
  page.graphs = graphsOf(top, nameOf(page.title));
  const std::string_view rest = html.substr(top.size());
  if (page.includes.empty())
    page.includes = includeListOf(rest, page.strings);
  if (page.graphs.empty())
    page.graphs = graphsOf(rest, nameOf(page.title));
  return page;
}

std::optional<DoxygenVersion> versionInPage(std::string_view html) {
  for (const std::string_view lead : {"content=\"Doxygen ", "Generated by Doxygen ",
                                      "alt=\"doxygen\"/></a> ", "alt=\"doxygen\"/>\n</a> "}) {
    const size_t at = html.find(lead);
    if (at == std::string_view::npos)
      continue;
    if (const auto version = DoxygenVersion::parse(html.substr(at + lead.size())))
      return version;
  }
  return std::nullopt;
}

std::optional<bool> extractAllInIndex(std::string_view html) {
  const std::string_view kind = between(html, ">Here is a list of all ", " with brief");
  if (!isOneOf(kind, {"files", "documented files"}))
    return std::nullopt;
  return kind == "files";
}

std::set<std::string> linkedPages(std::string_view html) {
  std::set<std::string> pages;
  for (size_t at = html.find("href=\""); at != npos; at = html.find("href=\"", at + 1))
    pages.insert(pageOfLink(between(html.substr(at), "\"", "\"")));
  return pages;
}

} // namespace incmap::inline doxygen
