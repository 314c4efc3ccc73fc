#include "doxygen/model/CommentCommands.h"

#include "support/Text.h"

namespace incmap {
namespace {

bool isDocComment(std::string_view comment) {
  return isOneOf(comment.substr(0, 3), {"/**", "/*!", "///", "//!"});
}

bool mayHoldFences(std::string_view comment) {
  return comment.starts_with("/*") && isDocComment(comment);
}

std::string_view argumentOf(std::string_view rest) {
  rest = rest.substr(0, rest.find_first_of("\r\n"));
  return trimmed(rest.substr(0, rest.find("*/")));
}

/// A command without its backslash, or a Markdown fence.
struct Marker {
  std::string_view word;
  size_t end = 0;
};

Marker commandAt(std::string_view comment, size_t at) {
  size_t end = at + 1;
  while (end < comment.size() && isWordCharacter(comment[end]))
    ++end;
  if (end == at + 2 && comment[at + 1] == 'f' && end < comment.size())
    ++end; // A formula's bracket.
  return {comment.substr(at + 1, end - at - 1), end};
}

Marker fenceAt(std::string_view comment, size_t lineStart) {
  const auto skip = [&](size_t from, std::string_view characters) {
    return std::min(comment.find_first_not_of(characters, from), comment.size());
  };
  const size_t stars = skip(lineStart, " \t");
  const size_t margin = skip(stars, "*") > stars ? skip(stars, "*") : lineStart;
  const size_t start = skip(margin, " \t");
  const size_t end = std::max(skip(start, "`"), skip(start, "~"));
  return start - margin <= 3 && end - start >= 3 ? Marker{comment.substr(start, end - start), end}
                                                 : Marker();
}

bool isFollowedBy(const Marker& marker, std::string_view comment, std::string_view characters) {
  return marker.end == comment.size() || contains(characters, comment.substr(marker.end, 1));
}

/// What ends the block of literal text that the marker starts; empty if it starts none.
std::string endOfBlock(const Marker& marker, std::string_view comment) {
  const std::string_view word = marker.word;
  if (word == "f$" || word.starts_with("```") || word.starts_with("~~~"))
    return std::string(word);
  for (const auto& [start, end] :
       {std::pair{"f[", "f]"}, {"f{", "f}"}, {"f(", "f)"}, {"startuml", "enduml"}})
    if (word == start)
      return end;
  const bool starts = isOneOf(word, {"code", "verbatim", "dot", "msc", "htmlonly", "latexonly",
                                     "xmlonly", "docbookonly", "rtfonly", "manonly"});
  return starts && isFollowedBy(marker, comment, " \t\r\n{") ? "end" + std::string(word) : "";
}

bool bearsOnGraphs(const Marker& marker, std::string_view comment) {
  // Sections are honoured in plain comments too.
  return marker.word == "endcond" ||
         (marker.word == "cond" && isFollowedBy(marker, comment, " \t\r\n")) ||
         (isDocComment(comment) &&
          isOneOf(marker.word, {"file", "includegraph", "includedbygraph", "hideincludegraph",
                                "hideincludedbygraph"}));
}

} // namespace

bool CommentCommandReader::mayHoldCommand(std::string_view comment) {
  return contains(comment, "\\") || contains(comment, "@") ||
         (mayHoldFences(comment) && (contains(comment, "```") || contains(comment, "~~~")));
}

void CommentCommandReader::read(std::string_view comment, unsigned line) {
  std::string blockEnd; // Commands within a block are only text.
  for (size_t at = 0; at + 1 < comment.size(); ++at) {
    Marker marker;
    if (comment[at] == '\n') {
      ++line;
      marker = mayHoldFences(comment) ? fenceAt(comment, at + 1) : Marker();
    } else if (comment[at] == '\\' || comment[at] == '@') {
      marker = commandAt(comment, at);
      at += comment[at + 1] == '\\' || comment[at + 1] == '@' ? 1U : 0U;
    }
    if (marker.word.empty())
      continue;

    if (closesLate(marker.word, line) || marker.word == blockEnd) {
      blockEnd.clear();
    } else if (blockEnd.empty() && comment.substr(0, marker.end).ends_with("{@code")) {
      if (comment.starts_with("/*"))
        add(javadocCode, line);
    } else if (blockEnd.empty() && bearsOnGraphs(marker, comment)) {
      add(marker.word, line, argumentOf(comment.substr(marker.end, 1024)),
          !isOneOf(comment.substr(0, 4), {"/***", "////"}) && !contains(comment, "\\internal") &&
              !contains(comment, "@internal"));
    } else if (blockEnd.empty()) {
      blockEnd = endOfBlock(marker, comment);
    }
  }
  if (!blockEnd.empty() && comment.starts_with("/*"))
    leaveOpen(blockEnd, line);
}

void CommentCommandReader::readStrayQuote(unsigned line) {
  if (!closesLate("\"", line))
    leaveOpen("\"", line);
}

void CommentCommandReader::leaveOpen(const std::string& end, unsigned line) {
  if (!awaitedEnd_.empty())
    return;
  add(blockLeftOpen, line);
  awaitedEnd_ = end;
}

bool CommentCommandReader::closesLate(std::string_view word, unsigned line) {
  if (word != awaitedEnd_)
    return false;
  add(blockClosedLate, line);
  awaitedEnd_.clear();
  return true;
}

void CommentCommandReader::add(std::string_view name, unsigned line, std::string_view text,
                               bool plain) {
  Directive& command = directives_.emplace_back();
  command.kind = DirectiveKind::DocCommand;
  command.line = line;
  command.plain = plain;
  command.name = strings_.intern(name);
  command.text = strings_.intern(text);
}

} // namespace incmap
