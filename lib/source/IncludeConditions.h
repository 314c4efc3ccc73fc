// IncludeConditions.h - Under which condition each include of a file stands.
#pragma once

#include "graph/Condition.h"
#include "source/Blocks.h"

namespace incmap::inline source {

struct GuardedInclude {
  const Directive* directive = nullptr;
  Condition condition;   // The enclosing branches joined by &&, without the header guard.
  bool disabled = false; // A literal `#if 0` encloses it.
};

/// What one branch tests. Empty for #else, as a compiler ignores whatever follows that.
Condition testOf(const Directive& branch);

/// In line order, with imports and module declarations. `path` helps to tell the header guard.
std::vector<GuardedInclude> includesOf(const LexedFile& lexed, std::string_view path);

} // namespace incmap::inline source
