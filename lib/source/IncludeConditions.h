// IncludeConditions.h - Under which condition each include of a file stands.
#pragma once

#include "graph/Condition.h"
#include "source/Directives.h"

#include <optional>

namespace incmap {

struct GuardedInclude {
  const Directive* directive = nullptr;
  Condition condition;   // The enclosing branches joined by &&, without the header guard.
  bool disabled = false; // A literal `#if 0` encloses it.
};

/// What one branch tests. Empty for #else, as a compiler ignores whatever follows that.
Condition testOf(const Directive& branch);

/// In line order. `withModules` adds imports and module declarations.
std::vector<GuardedInclude> includesOf(const LexedFile& lexed, bool withModules = false);

/// The index of the #ifndef that guards the whole file.
std::optional<size_t> headerGuardOf(const LexedFile& lexed);

} // namespace incmap
