#include "latent/Implications.h"

#include "latent/FlagSolver.h"
#include "latent/MacroState.h"

#include <algorithm>

namespace incmap::inline latent {
namespace {

MacroState openMacros(FlagSolver& solver) {
  return {solver.context(), WalkMode::AnyBuild, {[](const std::string&) {}, {}}};
}

} // namespace

Implications::Implications() = default;
Implications::~Implications() = default;

FlagSolver& Implications::solver() {
  if (!solver_)
    solver_ = std::make_unique<FlagSolver>();
  return *solver_;
}

std::optional<std::vector<std::string>> Implications::witnessOf(const Condition& condition,
                                                                bool isCpp) {
  MacroState macros = openMacros(solver());
  const Formula goal = macros.holds(condition, "");
  return solver().findFlags({goal, negation(macros.fails()), isCpp});
}

bool Implications::implies(const Condition& premise, const Condition& conclusion) {
  MacroState macros = openMacros(solver());
  const Formula assumed = macros.holds(premise, "");
  return solver_->isImpossible(both(assumed, negation(macros.holds(conclusion, ""))));
}

std::string faultOfAssumption(const std::string& text) {
  // The usual kind needs no solver, which is slow to start.
  const Condition condition = Condition::parse(text);
  if ((condition.kind() == Condition::Kind::Not ? condition.operands().front() : condition)
          .kind() == Condition::Kind::Defined)
    return "";
  FlagSolver solver;
  MacroState macros = openMacros(solver);
  const Formula holds = macros.holds(condition, "");
  const auto isUnread = [](const std::string& symbol) {
    return descriptionOf(symbol).starts_with("#if");
  };
  if (std::ranges::any_of(symbolsIn(holds), isUnread))
    return "it is no condition; write what could follow #if, such as \"!defined(ARM)\"";
  return solver.isImpossible(holds) ? "it never holds; mend it or remove it" : "";
}

} // namespace incmap::inline latent
