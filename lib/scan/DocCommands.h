// DocCommands.h - Finds, in one comment, the Doxygen commands that bear on include graphs.
#pragma once

#include "scan/Outline.h"

namespace incmap {

inline bool mayHoldDocCommand(std::string_view comment) {
  return comment.find('\\') != std::string_view::npos ||
         comment.find('@') != std::string_view::npos;
}

/// `comment` has its delimiters, and starts on `line`.
void addDocCommands(std::string_view comment, unsigned line, SymbolTable& symbols,
                    std::vector<Directive>& directives);

} // namespace incmap
