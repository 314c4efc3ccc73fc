#include "doxygen/output/Listing.h"

#include "doxygen/output/HtmlText.h"
#include "support/Text.h"

namespace incmap::inline doxygen {

std::optional<std::string> readListing(std::string_view html) {
  constexpr std::string_view row = "<div class=\"line\">";
  constexpr std::string_view oldMargin = "&#160;";
  const size_t start = html.find("<div class=\"fragment\">");
  const size_t end = html.rfind("<!-- fragment -->");
  if (start == std::string_view::npos || end == std::string_view::npos || end < start)
    return std::nullopt;
  html = html.substr(start, end - start);

  std::string text;
  for (size_t at = html.find(row); at != std::string_view::npos; at = html.find(row, at + 1)) {
    std::string_view line = html.substr(at, html.find("</div>", at) - at);
    if (const size_t number = line.find("class=\"lineno\""); number != std::string_view::npos)
      line.remove_prefix(std::min(line.find("</span>", number), line.size()));
    std::string_view code = line.substr(line.find('>') + 1);
    code.remove_prefix(code.starts_with(oldMargin) ? oldMargin.size() : 0);
    text.append(code).append("\n");
  }
  return textOfHtml(text);
}

std::optional<unsigned> lineOfFirstDirective(std::string_view html) {
  constexpr std::string_view anchor = " name=\"l";
  const size_t directive = html.find("<span class=\"preprocessor\">");
  const size_t row = html.rfind(anchor, directive);
  if (directive == std::string_view::npos || row == std::string_view::npos)
    return std::nullopt;
  html.remove_prefix(row + anchor.size());
  return parseNumber(html.substr(0, html.find('"')));
}

} // namespace incmap::inline doxygen
