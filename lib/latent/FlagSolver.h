// FlagSolver.h - Decides formulas, and turns a solution into compiler flags.
//
// Of all solutions it picks one by fixed preferences: few macros, the project's own before the
// compiler's, and small numbers. So the flags do not hang on how a solver searches.
#pragma once

#include "latent/ArithmeticSolver.h"
#include "latent/Formulas.h"
#include "latent/LogicSolver.h"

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
  /// It adds its work to `steps`, or else to a count of its own, and leaves every question open
  /// once that is over `stepsInAll`.
  explicit FlagSolver(size_t* steps = nullptr) : steps_(steps != nullptr ? *steps : ownSteps_) {}

  Terms& context() { return terms_; }
  /// True only if it is proven that the formula never holds.
  bool isImpossible(const Formula& formula);
  /// The preferred solution; empty if none was found.
  std::optional<Model> solve(const FlagProblem& problem);
  /// Flags under which the goal holds, whatever other macros are and whatever is unknown.
  std::optional<std::vector<std::string>> findFlags(const FlagProblem& problem);

private:
  class Preferences;
  Solution decide(std::span<const Formula> formulas, LogicSolver& logic);

  size_t ownSteps_ = 0;
  size_t& steps_;
  Terms terms_;
  ArithmeticSolver arithmetic_{steps_};
  llvm::DenseMap<uint32_t, bool> isImpossible_; // By the formula's code.
};

} // namespace incmap::inline latent
