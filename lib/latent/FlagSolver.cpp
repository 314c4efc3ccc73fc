#include "latent/FlagSolver.h"

#include "source/ClangInvocation.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap::inline latent {
namespace {

constexpr size_t stepsPerMacro = 30;
constexpr std::string_view languageMacro = "__cplusplus";

/// Macros that need a likely value, or the system's headers would not compile.
const std::multimap<std::string_view, uint64_t> likelyValues{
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

/// That the macro is as in the model.
Formula isAsIn(const Model& model, const MacroVariables& macro) {
  if (!model.holds(macro.isDefined))
    return negation(macro.isDefined);
  Formula same = both(macro.isDefined, equals(macro.bits, model.valueOf(macro.bits)));
  for (const Formula& flag : {macro.isUnsigned, macro.takesArguments})
    same = both(same, model.holds(flag) ? flag : negation(flag));
  return same;
}

std::string flagFor(const std::string& name, const Model& model, const FlagProblem& problem) {
  const MacroVariables macro(problem.goal.terms(), name);
  if (!model.holds(macro.isDefined))
    return "-U" + name;
  if (const auto text = problem.texts.find(name); text != problem.texts.end())
    return fmt::format("-D{}={}", name, text->second);
  const uint64_t bits = model.valueOf(macro.bits);
  std::string value = std::to_string(static_cast<int64_t>(bits));
  if (model.holds(macro.isUnsigned))
    value = fmt::format("{}u", bits);
  else if (static_cast<int64_t>(bits) == INT64_MIN) // No literal has this value.
    value = fmt::format("(-{}-1)", INT64_MAX);
  if (model.holds(macro.takesArguments))
    return fmt::format("-D{}(...)={}", name, value);
  if (name == languageMacro && problem.isCpp &&
      isOneOf(value, {"202002", "201703", "201402", "201103", "199711"}))
    return "-std=c++" + (value == "199711" ? "98" : value.substr(2, 2));
  return "-D" + name + (value == "1" ? "" : "=" + value);
}

/// The formula with everything unknown as in the model.
Formula withUnknownsOf(const Model& model, const Formula& formula) {
  return model.fillIn(
      formula, [](const Term& variable) { return !descriptionOf(variable.symbol()).empty(); });
}

} // namespace

/// Formulas that can all hold, and a model of them.
class FlagSolver::Preferences {
public:
  explicit Preferences(FlagSolver& solver) : solver_(solver), logic_(solver.steps_) {}

  /// Adds the formula, if the earlier ones allow it.
  bool prefer(const Formula& formula) {
    formulas_.push_back(formula);
    if (model_ && model_->holds(formula))
      return true;
    Solution solution = solver_.decide(formulas_, logic_);
    if (!solution.model) {
      formulas_.pop_back();
      return false;
    }
    model_ = std::move(solution.model);
    return true;
  }

  void chooseValue(const std::string& name, const MacroVariables& macro) {
    prefer(negation(macro.takesArguments));
    prefer(negation(macro.isUnsigned));
    for (auto [likely, end] = likelyValues.equal_range(name); likely != end; ++likely)
      if (prefer(equals(macro.bits, likely->second)))
        return;
    if (prefer(equals(macro.bits, 1)))
      return;
    constexpr unsigned allBits = 63;
    Terms& terms = macro.bits.terms();
    const bool isPositive =
        prefer(combine(Operator::Less, macro.bits, terms.number(uint64_t{1} << allBits)));
    const auto preferSizeBelow = [&](uint64_t size) {
      return prefer(isPositive ? combine(Operator::Less, macro.bits, terms.number(size))
                               : combine(Operator::Less, terms.number(~size), macro.bits));
    };
    // Most numbers are small, so one question settles most of their bits.
    unsigned bits = 4;
    while (bits < allBits && !preferSizeBelow(uint64_t{1} << bits))
      bits = std::min(2 * bits, allBits);
    for (uint64_t least = 0; bits-- > 0;)
      if (const uint64_t middle = least + (uint64_t{1} << bits); !preferSizeBelow(middle))
        least = middle;
  }

  std::optional<Model> model() && { return std::move(model_); }

private:
  FlagSolver& solver_;
  LogicSolver logic_;
  std::vector<Formula> formulas_;
  std::optional<Model> model_;
};

Solution FlagSolver::decide(std::span<const Formula> formulas, LogicSolver& logic) {
  if (steps_ > stepsInAll)
    return {};
  Solution solution = logic.solve(formulas);
  if (solution.model || solution.isImpossible)
    return solution;
  // What is known folds much of the arithmetic away.
  const Model forced = logic.forcedBy(formulas);
  const auto isForced = [&](const Term& variable) { return forced.isSet(variable); };
  std::vector<Formula> rest;
  for (const Formula& formula : formulas)
    if (const Formula left = forced.fillIn(formula, isForced); !left.isTrue())
      rest.push_back(left);
  if (std::ranges::any_of(rest, &Formula::isFalse))
    return {.isImpossible = true};
  // A few hard conditions must not use up what all the plain ones after them need.
  return steps_ > stepsInAll / 2 ? Solution() : arithmetic_.solve(rest, forced);
}

bool FlagSolver::isImpossible(const Formula& formula) {
  const auto [known, isNew] = isImpossible_.try_emplace(formula.code());
  if (LogicSolver logic(steps_); isNew)
    known->second = decide({&formula, 1}, logic).isImpossible;
  return known->second;
}

std::optional<Model> FlagSolver::solve(const FlagProblem& problem) {
  Preferences chosen(*this);
  if (!chosen.prefer(both(problem.goal, problem.proviso)))
    return std::nullopt;
  const Formula isCpp = MacroVariables(terms_, languageMacro).isDefined;
  chosen.prefer(problem.isCpp ? isCpp : negation(isCpp));
  std::vector<std::string> defined = inOrderOfPreference(problem);
  steps_ += stepsPerMacro * defined.size();
  std::erase_if(defined, [&](const std::string& name) {
    return chosen.prefer(negation(MacroVariables(terms_, name).isDefined));
  });
  for (const std::string& name : llvm::reverse(defined))
    chosen.chooseValue(name, MacroVariables(terms_, name));
  return std::move(chosen).model();
}

std::optional<std::vector<std::string>> FlagSolver::findFlags(const FlagProblem& problem) {
  constexpr unsigned mostAttempts = 4;
  const std::vector<std::string> macros = inOrderOfPreference(problem);
  const std::vector<std::string> ofGoal = macrosIn(problem.goal);
  const Formula isCpp = MacroVariables(terms_, languageMacro).isDefined;
  const Formula language = problem.isCpp ? isCpp : negation(isCpp);
  LogicSolver logic(steps_);
  FlagProblem narrowed = problem;
  for (unsigned attempt = 0; attempt < mostAttempts; ++attempt) {
    const std::optional<Model> model = solve(narrowed);
    if (!model)
      break;
    // That the flags hold and the goal does not: one formula for each macro, and then two more.
    std::vector<Formula> failing;
    failing.reserve(macros.size() + 2);
    for (const std::string& name : macros)
      failing.push_back(std::ranges::binary_search(ofGoal, name)
                            ? isAsIn(*model, MacroVariables(terms_, name))
                            : terms_.truth(true));
    failing.push_back(model->holds(language) ? language : terms_.truth(true)); // It needs no flag.
    failing.push_back(negation(problem.goal));
    const Solution failure = decide(failing, logic);
    // These flags may work only by luck with what is unknown. The next must survive that case too.
    if (failure.model) {
      narrowed.goal = both(narrowed.goal, withUnknownsOf(*failure.model, problem.goal));
      continue;
    }
    if (!failure.isImpossible)
      break;
    const Model forced = logic.forcedBy({&problem.goal, 1});
    const auto canLeaveOut = [&](Formula& flag) {
      if (flag != language && flag.isVariable() && forced.isSet(flag.withoutNegation()))
        return false;
      const Formula before = std::exchange(flag, terms_.truth(true));
      if (!before.isTrue() && !decide(failing, logic).isImpossible)
        flag = before;
      return flag.isTrue();
    };
    std::vector<std::string> needed;
    for (size_t index = 0; index < macros.size(); ++index)
      if (const std::string& name = macros[index];
          (model->holds(MacroVariables(terms_, name).isDefined) && !isPredefined(name)) ||
          !canLeaveOut(failing[index]))
        needed.push_back(name);
    std::ranges::sort(needed);
    for (std::string& name : needed)
      name = flagFor(name, *model, problem);
    return needed;
  }
  return std::nullopt;
}

} // namespace incmap::inline latent
