// CommentCommands.h - Finds, in a file's comments, what bears on Doxygen's preprocessor.
//
// Comments can hide includes from Doxygen with \cond. They can also mislead its lexer: after a
// \code block that is never closed, it may take the rest of the file for text. This reports both
// kinds in the order of the file, and the preprocessor acts on them.
#pragma once

#include "source/Directives.h"

#include <span>

namespace incmap::inline doxygen {

struct CommentCommand {
  enum class Kind : uint8_t {
    Cond,
    EndCond,
    BlockLeftOpen,   // A comment ends within a \code block, a fence or a formula; or a stray quote.
    BlockClosedLate, // A later comment, or another stray quote, ends that block.
    JavadocCode,     // `{@code text}`; see Release::closesJavadocCode.
  };

  Kind kind = Kind::Cond;
  uint32_t directivesBefore = 0;
  uint32_t offset = 0;    // Of its comment.
  std::string label = {}; // For Cond.
};

/// `comments` are those that lexFile found in `text`.
std::vector<CommentCommand> findCommentCommands(std::string_view text,
                                                std::span<const Comment> comments);

} // namespace incmap::inline doxygen
