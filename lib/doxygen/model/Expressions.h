// Expressions.h - Has Clang evaluate a condition, after allowing for how Doxygen differs from it.
#pragma once

#include "doxygen/model/MacroHistory.h"
#include "source/ConditionCache.h"

namespace incmap {

struct Decision {
  bool holds = false;
  bool sure = true; // False if Doxygen may have decided otherwise.
};

class Expressions {
public:
  Expressions(const Settings& settings, const MacroHistory& history, StringPool& strings);

  Decision decide(const Directive& branch, bool isHeaderGuard);
  /// The label of a \cond command.
  bool enablesSection(std::string_view label);
  Evaluation expandHeaderName(PooledString text);
  /// The last macro that an expression tests with `defined`.
  PooledString lastTestedIn(PooledString expression);

  /// Whether we know what Doxygen had read when it came to each file.
  bool knowsHistory() const;
  /// Whether the text is one name, and no macro to Doxygen.
  bool isSurelyUndefined(PooledString text) const;

private:
  Evaluation ask(ExpressionKind kind, std::string_view text);
  bool dependsOnHistory(std::string_view expression);

  const Settings& settings_;
  const MacroHistory& history_;
  StringPool& strings_;
  ConditionCache conditions_;
};

} // namespace incmap
