// FlagSolver.h - Puts formulas to Z3, and turns a solution into compiler flags.
//
// Of all solutions it picks one by fixed preferences: few macros, the project's own before the
// compiler's, and small numbers. So the flags do not hang on how the solver searches. It works
// within a count of steps and not of seconds, so that every machine gives the same answer.
#pragma once

#include "latent/Formulas.h"

#include <map>

namespace incmap::inline latent {

struct FlagProblem {
  Formula goal;
  /// Must hold too. The flags define what it needs, but leave it to the build to undefine things.
  Formula proviso;
  bool isCpp = true;
  std::map<std::string, std::string> texts = {}; // For the macros that are to be no number.
};

class FlagSolver {
public:
  FlagSolver();

  z3::context& context() { return context_; }
  /// True only if it is proven that the formula never holds.
  bool isImpossible(const Formula& formula);
  /// The preferred solution; empty if none was found.
  std::optional<z3::model> solve(const FlagProblem& problem);
  /// Flags under which the goal holds, whatever other macros are and whatever is unknown.
  std::optional<std::vector<std::string>> findFlags(const FlagProblem& problem);
  size_t checks() const { return checks_; }

private:
  z3::check_result check();
  bool prefer(const Formula& formula);
  void chooseValue(const std::string& name, const MacroVariables& macro);
  std::optional<z3::model> counterexample(const Formula& formula, bool& isProven);

  z3::context context_;
  z3::solver solver_;
  std::optional<z3::model> model_;                            // Of all that the solver holds.
  std::map<unsigned, std::pair<Formula, bool>> isImpossible_; // By the formula's id.
  size_t checks_ = 0;
};

} // namespace incmap::inline latent
