// Formulas.h - The arithmetic of #if, as terms for Z3.
//
// A number in a condition has 64 bits and is signed or unsigned, and both may hang on an open
// macro. Such a macro has a symbol, which names its variables. The symbol of a macro as the command
// line leaves it is its name. Any other symbol stands for something that no flag sets, and carries
// the words that tell a user what that is.
#pragma once

#include "source/Expansion.h"

#include <z3++.h>

#include <functional>

namespace incmap::inline latent {

/// An expression that is only ever copied: in Z3 4.8, moving one onto another leaks the other.
class Term : public z3::expr {
public:
  Term(const z3::expr& term) : z3::expr(term) {}
  Term(const Term&) = default;
  Term& operator=(const Term&) = default;
  ~Term() = default;

  // A walk asks these millions of times, and Z3's own take several calls each.
  bool isTrue() const { return Z3_get_bool_value(ctx(), *this) == Z3_L_TRUE; }
  bool isFalse() const { return Z3_get_bool_value(ctx(), *this) == Z3_L_FALSE; }
  bool isSameAs(const Term& other) const { return m_ast == other.m_ast; }
};

/// A term that is true or false.
using Formula = Term;

// These fold constants, so that most conditions never reach the solver.
Formula both(const Formula& a, const Formula& b);
Formula either(const Formula& a, const Formula& b);
Formula negation(const Formula& a);

/// Symbols with one description are the same variable only if they have the same key too.
std::string unknownSymbol(std::string_view description, std::string_view key = "");
/// Empty for the symbol of a macro that a flag sets.
std::string_view descriptionOf(std::string_view symbol);
/// Those whose variables occur in it, sorted.
std::vector<std::string> symbolsIn(const Formula& formula);

struct MacroVariables {
  MacroVariables(z3::context& context, const std::string& symbol);

  std::vector<z3::expr> all() const { return {isDefined, bits, isUnsigned, takesArguments}; }

  Formula isDefined;
  z3::expr bits;
  Formula isUnsigned;
  Formula takesArguments;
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
formulaOf(const std::vector<ExpandedToken>& tokens, z3::context& context,
          const std::function<PpNumber(const ExpandedToken&)>& valueOf);

} // namespace incmap::inline latent
