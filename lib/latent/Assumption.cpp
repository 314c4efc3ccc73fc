#include "latent/Assumption.h"

#include "latent/FlagSolver.h"
#include "latent/MacroState.h"

#include <algorithm>

namespace incmap {

std::string faultOfAssumption(const std::string& text) {
  // The usual kind needs no solver, which is slow to start.
  const Condition condition = Condition::parse(text);
  if ((condition.kind() == Condition::Kind::Not ? condition.operands().front() : condition)
          .kind() == Condition::Kind::Defined)
    return "";
  FlagSolver solver;
  MacroState macros(solver.context(), WalkMode::AnyBuild, {[](const std::string&) {}, {}});
  const Formula holds = macros.holds(condition, "");
  const auto isUnread = [](const std::string& symbol) {
    return descriptionOf(symbol).starts_with("#if");
  };
  if (std::ranges::any_of(symbolsIn(holds), isUnread))
    return "it is no condition; write what could follow #if, such as \"!defined(ARM)\"";
  return solver.isImpossible(holds) ? "it never holds; mend it or remove it" : "";
}

} // namespace incmap
