// Formulas.h - The arithmetic of #if, as terms.
//
// A number in a condition has 64 bits and is signed or unsigned, and both may hang on an open
// macro. Such a macro has a symbol, which names its variables. The symbol of a macro as the command
// line leaves it is its name. Any other symbol stands for something that no flag sets, and carries
// the words that tell a user what that is.
#pragma once

#include "latent/Terms.h"
#include "source/Expansion.h"

#include <functional>

namespace incmap::inline latent {

/// Symbols with one description are the same variable only if they have the same key too.
std::string unknownSymbol(std::string_view description, std::string_view key = "");
/// Empty for the symbol of a macro that a flag sets.
std::string_view descriptionOf(std::string_view symbol);
/// Those whose variables occur in it, sorted.
std::vector<std::string> symbolsIn(const Formula& formula);

struct MacroVariables {
  MacroVariables(Terms& terms, std::string_view symbol)
      : MacroVariables(terms.variablesOf(symbol)) {}

  Formula isDefined;
  Formula isUnsigned;
  Formula takesArguments;
  Term bits;

private:
  explicit MacroVariables(const std::array<Term, 4>& all)
      : isDefined(all[0]), isUnsigned(all[1]), takesArguments(all[2]), bits(all[3]) {}
};

struct PpNumber {
  /// 1 or 0.
  static PpNumber of(const Formula& truth);
  /// What the macro is defined as, if it is.
  static PpNumber of(const MacroVariables& macro);

  Term bits;
  Formula isUnsigned;
  Formula isTrue;
};

struct ConditionFormula {
  Formula holds;
  Formula isFaulty; // It divides by zero, which is an error.
};

/// `valueOf` is asked for the tokens whose role is not Plain. Empty if the tokens are no
/// expression.
std::optional<ConditionFormula>
formulaOf(const std::vector<ExpandedToken>& tokens, Terms& terms,
          const std::function<PpNumber(const ExpandedToken&)>& valueOf);

} // namespace incmap::inline latent
