// Blocks.h - Which #if blocks enclose each directive of a file.
#pragma once

#include "source/Directives.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <span>

namespace incmap::inline source {

/// The branches of one #if block so far: the #if, and then each #elif and #else.
using Block = std::vector<const Directive*>;

/// Calls `visit` with each directive in order, and with the blocks that are open there, outermost
/// first. A branch or an #endif is visited as the last item of its own block.
void forEachDirective(const LexedFile& lexed,
                      llvm::function_ref<void(const Directive&, std::span<const Block>)> visit);

/// The macro or the header that a directive names, or else its expression.
inline std::string_view operandOf(const Directive& directive) {
  return (directive.name ? directive.name : directive.text).text();
}

/// The names in preprocessor text that could be macros. The operand of `__has_feature` and its
/// kin is left out, and so is a header's name.
std::vector<std::string_view> macrosNamedIn(std::string_view text);

} // namespace incmap::inline source
