// Expressions.h - Has Clang evaluate a condition, after allowing for how Doxygen differs from it.
//
// Doxygen reads `defined`, `true` and the operators that are words on the #if line itself, before
// it expands macros. Any name that is left after that is 0, and so is a call of one. Rewriting the
// text to that effect lets Clang give Doxygen's answer. What Doxygen's own arithmetic may misread
// is rewritten to something that Clang rejects, which leaves the condition in doubt.
#pragma once

#include "doxygen/model/MacroHistory.h"
#include "source/ConditionCache.h"

#include <llvm/ADT/DenseSet.h>

namespace incmap::inline doxygen {

struct Decision {
  bool holds = false;
  bool sure = true; // False if Doxygen may have decided otherwise.
};

class Expressions {
public:
  Expressions(const Settings& settings, const MacroHistory& history, StringPool& strings);

  Decision decide(const Directive& branch, bool isHeaderGuard);
  Evaluation expandHeaderName(PooledString text);
  /// The last macro that the branch tests for being defined; empty if it tests none.
  PooledString lastTestedBy(const Directive& branch);

  /// Whether a limit on macro expansion was hit since the last call.
  bool takeOverLimit() { return std::exchange(isOverLimit_, false); }

  /// Notes a macro that some file defines. The order of reading cannot matter to any other.
  void noteDefinable(PooledString name) {
    if (settings_.multithreaded)
      definable_.insert(name.id());
  }
  /// Whether we know what Doxygen had read when it came to each file.
  bool knowsHistory() const;
  /// Whether the text is one name, which Doxygen does not expand.
  bool isSurelyUndefined(PooledString text) const;

private:
  Evaluation ask(ExpressionKind kind, std::string_view text);
  bool dependsOnHistory(std::string_view expression);
  std::string rewriteWord(std::string_view word, std::string_view& rest) const;

  const Settings& settings_;
  const MacroHistory& history_;
  StringPool& strings_;
  ConditionCache conditions_;
  llvm::DenseSet<uint32_t> definable_;
  bool isOverLimit_ = false;
};

/// The text after `#define`, such that Clang gives it the value that it has in Doxygen's
/// conditions.
std::string definitionForClang(std::string_view definition, const Release& release);

} // namespace incmap::inline doxygen
