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

using Kind = CommentCommand::Kind;

/// Empty unless the marker is a command that bears on graphs.
std::optional<Kind> kindOf(const Marker& marker, std::string_view comment) {
  // Sections are honoured in plain comments too.
  if (marker.word == "endcond")
    return Kind::EndCond;
  if (marker.word == "cond" && isFollowedBy(marker, comment, " \t\r\n"))
    return Kind::Cond;
  if (!isDocComment(comment))
    return std::nullopt;
  if (isOneOf(marker.word, {"includegraph", "includedbygraph"}))
    return Kind::ShowGraph;
  if (isOneOf(marker.word, {"hideincludegraph", "hideincludedbygraph"}))
    return Kind::HideGraph;
  return marker.word == "file" ? std::optional(Kind::File) : std::nullopt;
}

class CommentReader {
public:
  std::vector<CommentCommand> run(std::string_view text, std::span<const Comment> comments) && {
    for (const Comment& comment : comments) {
      directivesBefore_ = comment.directivesBefore;
      if (!comment.isStrayQuote())
        read(text.substr(comment.offset, comment.size));
      else if (!closesLate("\"")) // Doxygen's strings span lines.
        leaveOpen("\"");
    }
    return std::move(commands_);
  }

private:
  void read(std::string_view comment) {
    std::string blockEnd; // Commands within a block are only text.
    for (size_t at = 0; at + 1 < comment.size(); ++at) {
      Marker marker;
      if (comment[at] == '\n') {
        marker = mayHoldFences(comment) ? fenceAt(comment, at + 1) : Marker();
      } else if (comment[at] == '\\' || comment[at] == '@') {
        marker = commandAt(comment, at);
        at += comment[at + 1] == '\\' || comment[at + 1] == '@' ? 1U : 0U;
      }
      if (marker.word.empty())
        continue;
      if (closesLate(marker.word) || marker.word == blockEnd)
        blockEnd.clear();
      else if (blockEnd.empty())
        blockEnd = readMarker(marker, comment);
    }
    if (!blockEnd.empty() && comment.starts_with("/*"))
      leaveOpen(blockEnd);
  }

  /// Returns what ends the block that the marker starts, if it starts one.
  std::string readMarker(const Marker& marker, std::string_view comment) {
    if (comment.substr(0, marker.end).ends_with("{@code")) {
      if (comment.starts_with("/*"))
        add(Kind::JavadocCode);
      return "";
    }
    const std::optional<Kind> kind = kindOf(marker, comment);
    if (!kind)
      return endOfBlock(marker, comment);
    CommentCommand& command = add(*kind);
    command.argument = argumentOf(comment.substr(marker.end, 1024));
    command.direction =
        marker.word.ends_with("bygraph") ? Direction::IncludedBy : Direction::Includes;
    command.isPlain = !isOneOf(comment.substr(0, 4), {"/***", "////"}) &&
                      !contains(comment, "\\internal") && !contains(comment, "@internal");
    return "";
  }

  void leaveOpen(const std::string& end) {
    if (!awaitedEnd_.empty())
      return;
    add(Kind::BlockLeftOpen);
    awaitedEnd_ = end;
  }

  /// False unless the word ends what was left open.
  bool closesLate(std::string_view word) {
    if (word != awaitedEnd_)
      return false;
    add(Kind::BlockClosedLate);
    awaitedEnd_.clear();
    return true;
  }

  CommentCommand& add(Kind kind) {
    return commands_.emplace_back(CommentCommand{kind, directivesBefore_});
  }

  std::vector<CommentCommand> commands_;
  uint32_t directivesBefore_ = 0;
  std::string awaitedEnd_; // Of a block that an earlier comment left open.
};

} // namespace

std::vector<CommentCommand> findCommentCommands(std::string_view text,
                                                std::span<const Comment> comments) {
  return CommentReader().run(text, comments);
}

} // namespace incmap
