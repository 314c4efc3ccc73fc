// Expressions.h - Has Clang evaluate a condition, after allowing for how Doxygen differs from it.
#pragma once

#include "doxygen/MacroMemory.h"
#include "scan/Decider.h"

namespace incmap {

struct Decision {
  bool holds = false;
  bool sure = true; // False if Doxygen may have decided otherwise.
};

class Expressions {
public:
  Expressions(const Settings& settings, const MacroMemory& memory, SymbolTable& symbols);

  Decision decide(const Directive& branch, bool isHeaderGuard);
  /// The label of a \cond command.
  bool enablesSection(std::string_view label);
  Answer expandHeaderName(Symbol text);
  /// The last macro that an expression tests with `defined`.
  Symbol lastTestedIn(Symbol expression);

  /// Whether we know what Doxygen had read when it came to each file.
  bool knowsHistory() const;
  /// Whether the text is one name, and no macro to Doxygen.
  bool isSurelyUndefined(Symbol text) const;

private:
  Answer ask(Question question, std::string_view text);
  bool dependsOnHistory(std::string_view expression);

  const Settings& settings_;
  const MacroMemory& memory_;
  SymbolTable& symbols_;
  Decider decider_;
};

} // namespace incmap
