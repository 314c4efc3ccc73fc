// CommentCommands.h - Finds, in a file's comments, the Doxygen commands that bear on include
// graphs.
#pragma once

#include "source/Directives.h"

namespace incmap {

/// Names for what is no command: a comment ends within a \code block, a formula or the like, so
/// Doxygen may take what follows for comment too; and a later comment ends that block.
constexpr std::string_view blockLeftOpen = "left-open";
constexpr std::string_view blockClosedLate = "closed-late";
/// `{@code text}`, which older releases take for a block that is left open.
constexpr std::string_view javadocCode = "javadoc-code";

class CommentCommandReader {
public:
  CommentCommandReader(StringPool& strings, std::vector<Directive>& directives)
      : strings_(strings), directives_(directives) {}

  static bool mayHoldCommand(std::string_view comment);
  /// `comment` has its delimiters, and starts on `line`. Comments come in their order.
  void read(std::string_view comment, unsigned line);

  /// A `"` that its line does not close, as in prose under `#if 0`. Doxygen's strings span lines.
  void readStrayQuote(unsigned line);

private:
  void leaveOpen(const std::string& end, unsigned line);
  /// False unless the word ends what was left open.
  bool closesLate(std::string_view word, unsigned line);
  void add(std::string_view name, unsigned line, std::string_view text = "", bool plain = true);

  StringPool& strings_;
  std::vector<Directive>& directives_;
  std::string awaitedEnd_; // Of a block that an earlier comment left open.
};

} // namespace incmap
