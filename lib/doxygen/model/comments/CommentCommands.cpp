#include "doxygen/model/comments/CommentCommands.h"

#include "doxygen/model/comments/Markers.h"

namespace incmap::inline doxygen {
namespace {

class CommentReader {
public:
  std::vector<CommentCommand> run(std::string_view text, std::span<const Comment> comments) && {
    for (const Comment& comment : comments) {
      comment_ = comment;
      if (!comment.isStrayQuote())
        read(text.substr(comment.offset, comment.size));
      else if (!closesLate("\"")) // Doxygen's strings span lines.
        leaveOpen("\"");
    }
    return std::move(commands_);
  }

private:
  void read(std::string_view comment) {
    const bool withFences = comment.starts_with("/*") && isDocComment(comment);
    std::string blockEnd; // Commands within a block are only text.
    for (Marker marker = findMarker(comment, 0, withFences); !marker.word.empty();
         marker = findMarker(comment, marker.end, withFences)) {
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
        add(CommentCommand::Kind::JavadocCode);
      return "";
    }
    // Sections are honoured in plain comments too.
    if (marker.word == "endcond")
      add(CommentCommand::Kind::EndCond);
    else if (marker.word == "cond" && marker.isFollowedBy(" \t\r\n", comment))
      add(CommentCommand::Kind::Cond).label = marker.argument(comment);
    return marker.endOfBlock(comment);
  }

  void leaveOpen(const std::string& end) {
    if (!awaitedEnd_.empty())
      return;
    add(CommentCommand::Kind::BlockLeftOpen);
    awaitedEnd_ = end;
  }

  /// False unless the word ends what was left open.
  bool closesLate(std::string_view word) {
    if (word != awaitedEnd_)
      return false;
    add(CommentCommand::Kind::BlockClosedLate);
    awaitedEnd_.clear();
    return true;
  }

  CommentCommand& add(CommentCommand::Kind kind) {
    return commands_.emplace_back(CommentCommand{kind, comment_.directivesBefore, comment_.offset});
  }

  std::vector<CommentCommand> commands_;
  Comment comment_;
  std::string awaitedEnd_; // Of a block that an earlier comment left open.
};

} // namespace

std::vector<CommentCommand> findCommentCommands(std::string_view text,
                                                std::span<const Comment> comments) {
  return CommentReader().run(text, comments);
}

} // namespace incmap::inline doxygen
