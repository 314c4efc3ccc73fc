#include "latent/FlagSolver.h"

#include "source/ClangInvocation.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline latent {
namespace {

constexpr unsigned mostSolverSteps = 2'000'000;
constexpr std::string_view languageMacro = "__cplusplus";

/// Macros that need a likely value, or the system's headers would not compile.
const std::multimap<std::string_view, int> likelyValues{
    {languageMacro, 202002}, {languageMacro, 201703},      {languageMacro, 201402},
    {languageMacro, 201103}, {languageMacro, 199711},      {"__GNUC__", 12},
    {"_MSC_VER", 1930},      {"__STDC_VERSION__", 201710}, {"__clang_major__", 16}};

/// Whether a usual compiler for this machine defines it without a flag.
bool isPredefined(const std::string& name) {
  return isReservedMacro(name) &&
         (name == "__STDC_VERSION__" || contains(neutralPredefines(), "#define " + name + " "));
}

std::vector<std::string> macrosIn(const Formula& formula) {
  std::vector<std::string> symbols = symbolsIn(formula);
  std::erase_if(symbols, [](const std::string& symbol) { return !descriptionOf(symbol).empty(); });
  return symbols;
}

/// The earlier a macro comes, the likelier it is to stay undefined. The compiler's own macros are a
/// poor way to reach the goal, but a good one to meet the proviso, where they need no flag.
std::vector<std::string> inOrderOfPreference(const FlagProblem& problem) {
  std::vector<std::string> ofGoal = macrosIn(problem.goal);
  std::vector<std::string> others = without(macrosIn(problem.proviso), ofGoal);
  std::ranges::reverse(ofGoal);
  std::ranges::stable_partition(ofGoal, isReservedMacro);
  std::ranges::stable_partition(others, std::not_fn(isReservedMacro));
  std::ranges::stable_partition(others, std::not_fn(isPredefined));
  llvm::append_range(ofGoal, others);
  return ofGoal;
}

bool holdsIn(const z3::model& model, const Formula& formula) {
  return model.eval(formula, /*model_completion=*/true).is_true();
}

/// That the macro is as in the model.
Formula isAsIn(const z3::model& model, const MacroVariables& macro) {
  if (!holdsIn(model, macro.isDefined))
    return !macro.isDefined;
  Formula same = macro.isDefined;
  for (const z3::expr& variable : macro.all())
    same = same && variable == model.eval(variable, /*model_completion=*/true);
  return same;
}

std::string flagFor(const std::string& name, const z3::model& model, const FlagProblem& problem) {
  const MacroVariables macro(model.ctx(), name);
  if (!holdsIn(model, macro.isDefined))
    return "-U" + name;
  if (const auto text = problem.texts.find(name); text != problem.texts.end())
    return fmt::format("-D{}={}", name, text->second);
  const uint64_t bits = model.eval(macro.bits, /*model_completion=*/true).get_numeral_uint64();
  std::string value = std::to_string(static_cast<int64_t>(bits));
  if (holdsIn(model, macro.isUnsigned))
    value = fmt::format("{}u", bits);
  else if (static_cast<int64_t>(bits) == INT64_MIN) // No literal has this value.
    value = fmt::format("(-{}-1)", INT64_MAX);
  if (holdsIn(model, macro.takesArguments))
    return fmt::format("-D{}(...)={}", name, value);
  if (name == languageMacro && problem.isCpp &&
      isOneOf(value, {"202002", "201703", "201402", "201103", "199711"}))
    return "-std=c++" + (value == "199711" ? "98" : value.substr(2, 2));
  return "-D" + name + (value == "1" ? "" : "=" + value);
}

/// The formula with everything unknown as in the model.
Formula withUnknownsOf(const z3::model& model, Formula formula) {
  z3::expr_vector variables(model.ctx());
  z3::expr_vector values(model.ctx());
  for (const std::string& symbol : symbolsIn(formula)) {
    if (descriptionOf(symbol).empty())
      continue;
    for (const z3::expr& variable : MacroVariables(model.ctx(), symbol).all()) {
      variables.push_back(variable);
      values.push_back(model.eval(variable, /*model_completion=*/true));
    }
  }
  return formula.substitute(variables, values);
}

} // namespace

FlagSolver::FlagSolver() : solver_(context_, z3::solver::simple()) {
  solver_.set("rlimit", mostSolverSteps);
  solver_.set("ctrl_c", false); // Or Z3 would take an interrupt for itself.
}

z3::check_result FlagSolver::check() {
  ++checks_;
  return solver_.check();
}

bool FlagSolver::isImpossible(const Formula& formula) {
  if (formula.is_true() || formula.is_false())
    return formula.is_false();
  const auto [known, isNew] = isImpossible_.try_emplace(formula.id(), formula, false);
  if (isNew)
    counterexample(!formula, known->second.second);
  return known->second.second;
}

/// A model in which the formula fails. If there is none to return, `isProven` says why.
std::optional<z3::model> FlagSolver::counterexample(const Formula& formula, bool& isProven) {
  solver_.push();
  solver_.add(negation(formula));
  const z3::check_result result = check();
  isProven = result == z3::unsat;
  std::optional<z3::model> model;
  if (result == z3::sat)
    model = solver_.get_model();
  solver_.pop();
  return model;
}

/// Adds the formula to those that the solver holds, if they allow it.
bool FlagSolver::prefer(const Formula& formula) {
  if (!model_ || !holdsIn(*model_, formula)) {
    bool isProven = false;
    const std::optional<z3::model> model = counterexample(!formula, isProven);
    if (!model)
      return false;
    model_ = model;
  }
  solver_.add(formula);
  return true;
}

void FlagSolver::chooseValue(const std::string& name, const MacroVariables& macro) {
  prefer(!macro.takesArguments);
  prefer(!macro.isUnsigned);
  for (auto [likely, end] = likelyValues.equal_range(name); likely != end; ++likely)
    if (prefer(macro.bits == likely->second))
      return;
  if (prefer(macro.bits == 1))
    return;
  const bool isPositive = prefer(macro.bits >= 0);
  const z3::expr size = isPositive ? macro.bits : ~macro.bits;
  // Most numbers are small, so one question settles most of their bits.
  constexpr unsigned allBits = 63;
  unsigned bits = 4;
  while (bits < allBits && !prefer(size.extract(allBits, bits) == 0))
    bits = std::min(2 * bits, allBits);
  while (bits-- > 0)
    prefer(size.extract(bits, bits) == 0);
}

std::optional<z3::model> FlagSolver::solve(const FlagProblem& problem) {
  solver_.push();
  model_.reset();
  if (prefer(both(problem.goal, problem.proviso))) {
    const Formula isCpp = MacroVariables(context_, std::string(languageMacro)).isDefined;
    prefer(problem.isCpp ? isCpp : negation(isCpp));
    std::vector<std::string> defined = inOrderOfPreference(problem);
    std::erase_if(defined, [&](const std::string& name) {
      return prefer(!MacroVariables(context_, name).isDefined);
    });
    for (const std::string& name : llvm::reverse(defined))
      chooseValue(name, MacroVariables(context_, name));
  }
  solver_.pop();
  return std::exchange(model_, std::nullopt);
}

std::optional<std::vector<std::string>> FlagSolver::findFlags(const FlagProblem& problem) {
  constexpr unsigned mostAttempts = 4;
  const std::vector<std::string> macros = inOrderOfPreference(problem);
  FlagProblem narrowed = problem;
  for (unsigned attempt = 0; attempt < mostAttempts; ++attempt) {
    const std::optional<z3::model> model = solve(narrowed);
    if (!model)
      break;
    // The language needs no flag.
    const Formula isCpp = MacroVariables(context_, std::string(languageMacro)).isDefined;
    const Formula given = holdsIn(*model, isCpp) == problem.isCpp
                              ? isCpp == context_.bool_val(problem.isCpp)
                              : context_.bool_val(true);
    std::vector<std::string> needed = macros;
    bool isProven = false;
    const auto findFailure = [&](std::string_view leftOut) {
      Formula flags = given;
      for (const std::string& name : needed)
        if (name != leftOut)
          flags = flags && isAsIn(*model, MacroVariables(context_, name));
      return counterexample(z3::implies(flags, problem.goal), isProven);
    };
    // These flags may work only by luck with what is unknown. The next must survive that case too.
    if (const std::optional<z3::model> failure = findFailure("")) {
      narrowed.goal = both(narrowed.goal, withUnknownsOf(*failure, problem.goal));
      continue;
    }
    if (!isProven)
      break;
    const std::vector<std::string> ofGoal = macrosIn(problem.goal);
    for (const std::string& name : macros) {
      if (!isPredefined(name) && holdsIn(*model, MacroVariables(context_, name).isDefined))
        continue;
      if (!std::ranges::binary_search(ofGoal, name) || (!findFailure(name) && isProven))
        std::erase(needed, name);
    }
    std::ranges::sort(needed);
    for (std::string& name : needed)
      name = flagFor(name, *model, problem);
    return needed;
  }
  return std::nullopt;
}

} // namespace incmap::inline latent
