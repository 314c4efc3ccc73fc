#include "latent/Implications.h"

#include "latent/FlagSolver.h"
#include "latent/MacroState.h"

namespace incmap {

Implications::Implications() = default;
Implications::~Implications() = default;

bool Implications::implies(const Condition& premise, const Condition& conclusion) {
  if (!solver_)
    solver_ = std::make_unique<FlagSolver>();
  MacroState macros(solver_->context(), WalkMode::AnyBuild, {[](const std::string&) {}, {}});
  const Formula assumed = macros.holds(premise, "");
  return solver_->isImpossible(both(assumed, negation(macros.holds(conclusion, ""))));
}

} // namespace incmap
