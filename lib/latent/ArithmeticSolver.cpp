#include "latent/ArithmeticSolver.h"

#include <z3++.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace incmap::inline latent {
namespace {

constexpr unsigned bitsOfNumber = 64;
constexpr unsigned mostZ3Steps = 2'000'000; // For one question, as Z3 counts them.
constexpr size_t stepsPerZ3Step = 10;
constexpr size_t stepsPerZ3Question = 10'000;

z3::expr combineInZ3(Operator kind, const z3::expr& a, const z3::expr& b) {
  using enum Operator;
  switch (kind) {
  case Both:
    return a && b;
  case Equal:
    return a == b;
  case Less:
    return z3::ult(a, b);
  case SignedLess:
    return a < b;
  case Add:
    return a + b;
  case Subtract:
    return a - b;
  case Multiply:
    return a * b;
  case Divide:
    return z3::udiv(a, b);
  case SignedDivide:
    return a / b;
  case Remainder:
    return z3::urem(a, b);
  case SignedRemainder:
    return z3::srem(a, b);
  case BitAnd:
    return a & b;
  case BitOr:
    return a | b;
  case BitXor:
    return a ^ b;
  case ShiftLeft:
    return z3::shl(a, b);
  case ShiftRight:
    return z3::lshr(a, b);
  default:
    return z3::ashr(a, b);
  }
}

} // namespace

class ArithmeticSolver::Z3 {
public:
  Z3() : solver_(context_, z3::solver::simple()) {
    solver_.set("rlimit", mostZ3Steps);
    solver_.set("ctrl_c", false); // Or Z3 would take an interrupt for itself.
  }

  Solution solve(std::span<const Formula> formulas, const Model& others, size_t& steps) {
    // Most questions start as the last one did, and a division is costly to take in.
    const auto [stale, missing] = std::ranges::mismatch(held_, formulas);
    solver_.pop(static_cast<unsigned>(held_.end() - stale));
    for (const Formula& formula : std::span(missing, formulas.end())) {
      solver_.push();
      solver_.add(translate(formula));
    }
    held_.assign(formulas.begin(), formulas.end());
    const z3::check_result result = solver_.check();
    Solution solution{.isImpossible = result == z3::unsat};
    if (result == z3::sat)
      solution.model = modelOf(others);
    const uint32_t before = std::exchange(stepsCounted_, stepsSoFar());
    steps += stepsPerZ3Question + (stepsPerZ3Step * (stepsCounted_ - before));
    return solution;
  }

private:
  z3::expr known(const Term& term) const {
    const z3::expr& plain = translated_.find(term.withoutNegation().code())->second;
    return term.isNegated() ? !plain : plain;
  }

  z3::expr translatePart(const Term& part) {
    if (part.isVariable())
      return context_.constant(context_.int_symbol(static_cast<int>(part.code() / 2)),
                               part.isNumber() ? context_.bv_sort(bitsOfNumber)
                                               : context_.bool_sort());
    if (part.arity() == 0)
      return part.isTrue() ? context_.bool_val(true) : context_.bv_val(part.value(), bitsOfNumber);
    const z3::expr a = known(part.operand(0));
    const z3::expr b = known(part.operand(1));
    return part.arity() == 2 ? combineInZ3(part.kind(), a, b)
                             : z3::ite(a, b, known(part.operand(2)));
  }

  z3::expr translate(const Term& term) {
    visitParts(
        term, [&](const Term& part) { return translated_.contains(part.code()); },
        [&](const Term& part) { translated_.emplace(part.code(), translatePart(part)); });
    return known(term);
  }

  Model modelOf(Model model) {
    const z3::model found = solver_.get_model();
    for (const Term& variable : variablesIn(held_)) {
      const z3::expr value = found.eval(known(variable), /*model_completion=*/true);
      model.set(variable,
                variable.isNumber() ? value.get_numeral_uint64() : (value.is_true() ? 1 : 0));
    }
    return model;
  }

  /// Some releases let the count wrap around.
  uint32_t stepsSoFar() const {
    const z3::stats stats = solver_.statistics();
    for (unsigned index = 0; index < stats.size(); ++index)
      if (stats.key(index) == "rlimit count" && stats.is_uint(index))
        return stats.uint_value(index);
    return stepsCounted_ + mostZ3Steps;
  }

  z3::context context_;
  z3::solver solver_;
  std::unordered_map<uint32_t, z3::expr> translated_; // By code.
  std::vector<Formula> held_;                         // Each in a scope of the solver.
  uint32_t stepsCounted_ = 0;
};

ArithmeticSolver::ArithmeticSolver(size_t& steps) : steps_(steps) {}
ArithmeticSolver::~ArithmeticSolver() = default;

Solution ArithmeticSolver::solve(std::span<const Formula> formulas, const Model& others) {
  if (!z3_)
    z3_ = std::make_unique<Z3>();
  return z3_->solve(formulas, others, steps_);
}

} // namespace incmap::inline latent
