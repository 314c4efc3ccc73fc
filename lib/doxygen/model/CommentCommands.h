// CommentCommands.h - Finds, in a file's comments, what bears on its include graphs.
//
// Comments can hide includes from Doxygen (\cond), give a file a page (\file), or switch its graphs
// on and off. They can also mislead Doxygen's lexer: after a \code block that is never closed, it
// may take the rest of the file for text. This reports both kinds in the order of the file, and the
// preprocessor acts on them.
#pragma once

#include "doxygen/GraphBasics.h"
#include "source/Directives.h"

#include <span>

namespace incmap {

struct CommentCommand {
  enum class Kind : uint8_t {
    Cond,
    EndCond,
    File,
    ShowGraph,
    HideGraph,
    BlockLeftOpen,   // A comment ends within a \code block, a fence or a formula; or a stray quote.
    BlockClosedLate, // A later comment, or another stray quote, ends that block.
    JavadocCode,     // `{@code text}`; see Release::closesJavadocCode.
  };

  Kind kind = Kind::Cond;
  uint32_t directivesBefore = 0;
  std::string argument = {};                 // The rest of the line.
  Direction direction = Direction::Includes; // For ShowGraph and HideGraph.
  bool isPlain = true; // False in a banner or under \internal, where Doxygen may ignore it.
};

/// `comments` are those that lexFile found in `text`.
std::vector<CommentCommand> findCommentCommands(std::string_view text,
                                                std::span<const Comment> comments);

} // namespace incmap
