#include "doxygen/model/comments/Markers.h"

#include "support/Text.h"

namespace incmap::inline doxygen {
namespace {

Marker commandAt(std::string_view text, size_t at) {
  size_t end = at + 1;
  while (end < text.size() && isWordCharacter(text[end]))
    ++end;
  if (end == at + 2 && text[at + 1] == 'f' && end < text.size())
    ++end; // A formula's bracket.
  return {text.substr(at + 1, end - at - 1), at, end};
}

Marker fenceAt(std::string_view text, size_t lineStart) {
  const auto skip = [&](size_t from, std::string_view characters) {
    return std::min(text.find_first_not_of(characters, from), text.size());
  };
  const size_t stars = skip(lineStart, " \t");
  const size_t margin = skip(stars, "*") > stars ? skip(stars, "*") : lineStart;
  const size_t start = skip(margin, " \t");
  const size_t end = std::max(skip(start, "`"), skip(start, "~"));
  return start - margin <= 3 && end - start >= 3
             ? Marker{text.substr(start, end - start), start, end}
             : Marker();
}

} // namespace

bool Marker::isFollowedBy(std::string_view characters, std::string_view text) const {
  return end == text.size() || contains(characters, text.substr(end, 1));
}

std::string Marker::endOfBlock(std::string_view text) const {
  if (word == "f$" || word.starts_with("```") || word.starts_with("~~~"))
    return std::string(word);
  for (const auto& [opening, closing] :
       {std::pair{"f[", "f]"}, {"f{", "f}"}, {"f(", "f)"}, {"startuml", "enduml"}})
    if (word == opening)
      return closing;
  const bool starts = isOneOf(word, {"code", "verbatim", "dot", "msc", "htmlonly", "latexonly",
                                     "xmlonly", "docbookonly", "rtfonly", "manonly"});
  return starts && isFollowedBy(" \t\r\n{", text) ? "end" + std::string(word) : "";
}

std::string_view Marker::argument(std::string_view text) const {
  constexpr size_t longest = 1024;
  std::string_view rest = text.substr(end, longest);
  rest = rest.substr(0, rest.find_first_of("\r\n"));
  return trimmed(rest.substr(0, rest.find("*/")));
}

Marker findMarker(std::string_view text, size_t from, bool withFences) {
  for (size_t at = from; at + 1 < text.size(); ++at) {
    Marker marker;
    if (text[at] == '\n' && withFences) {
      marker = fenceAt(text, at + 1);
    } else if (text[at] == '\\' || text[at] == '@') {
      marker = commandAt(text, at);
      at += text[at + 1] == '\\' || text[at + 1] == '@' ? 1U : 0U;
    }
    if (!marker.word.empty())
      return marker;
  }
  return {};
}

bool isDocComment(std::string_view comment) {
  return isOneOf(comment.substr(0, 3), {"/**", "/*!", "///", "//!"});
}

} // namespace incmap::inline doxygen
