#include "latent/LogicSolver.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap::inline latent {
namespace {

constexpr size_t stepsPerNode = 8;
constexpr size_t mostSearchSteps = 2'000'000; // Z3 is better at what takes more.

} // namespace

LogicSolver::Literal LogicSolver::literalOf(const Formula& formula) const {
  return literals_.lookup(formula.withoutNegation().code()) ^ (formula.code() & 1U);
}

/// Nothing may have a value meanwhile.
LogicSolver::Literal LogicSolver::load(const Formula& formula) {
  visitParts(
      formula,
      [&](const Term& part) { return part.isNumber() || literals_.count(part.code()) != 0; },
      [&](const Term& part) { addNode(part); });
  return literalOf(formula);
}

void LogicSolver::addNode(const Formula& formula) {
  steps_ += stepsPerNode;
  const auto self = static_cast<Literal>(holds_.size());
  literals_[formula.code()] = self;
  nodes_.push_back({formula});
  holds_.resize(self + 2);
  firstWatcher_.resize(self + 2, noClause);
  if (formula.kind() == Operator::Both) {
    const Literal a = literalOf(formula.operand(0));
    const Literal b = literalOf(formula.operand(1));
    addClause(std::array{self ^ 1U, a});
    addClause(std::array{self ^ 1U, b});
    addClause(std::array{self, a ^ 1U, b ^ 1U});
  } else if (formula.isBound()) { // What is below one constant is below the next.
    const uint32_t variable = formula.operand(0).code();
    const auto bound = bounds_.insert({{variable, formula.operand(1).value()}, self}).first;
    if (bound != bounds_.begin() && std::prev(bound)->first.first == variable)
      addClause(std::array{std::prev(bound)->second ^ 1U, self});
    if (const auto next = std::next(bound); next != bounds_.end() && next->first.first == variable)
      addClause(std::array{self ^ 1U, next->second});
    guesses_.push_back(self);
  } else {
    hasArithmetic_ |= !formula.isVariable();
    guesses_.push_back(self ^ 1U);
  }
}

LogicSolver::ClauseId LogicSolver::addClause(std::span<const Literal> literals) {
  const auto clause = static_cast<ClauseId>(clauses_.size());
  clauses_.push_back({clauseLiterals_.size(), literals.size()});
  llvm::append_range(clauseLiterals_, literals);
  watch(clause, 0);
  watch(clause, 1);
  return clause;
}

std::span<LogicSolver::Literal> LogicSolver::literalsOf(ClauseId clause) {
  return std::span(clauseLiterals_).subspan(clauses_[clause].first, clauses_[clause].size);
}

void LogicSolver::watch(ClauseId clause, size_t slot) {
  clauses_[clause].nextWatcher[slot] =
      std::exchange(firstWatcher_[literalsOf(clause)[slot]], clause);
}

void LogicSolver::assign(Literal literal, ClauseId reason) {
  ++steps_;
  holds_[literal] = 1;
  nodes_[literal / 2].level = static_cast<uint32_t>(levels_.size());
  nodes_[literal / 2].reason = reason;
  trail_.push_back(literal);
}

void LogicSolver::undoTo(size_t assigned) {
  for (; trail_.size() > assigned; trail_.pop_back())
    holds_[trail_.back()] = 0;
  propagated_ = assigned;
}

/// Starts a question. Returns false if the formulas plainly contradict each other.
bool LogicSolver::assume(std::span<const Formula> formulas) {
  undoTo(0);
  levels_.clear();
  nextGuess_ = 0;
  steps_ += formulas.size();
  std::vector<Literal> premises;
  for (const Formula& formula : formulas) {
    if (formula.isFalse())
      return false;
    if (!formula.isTrue())
      premises.push_back(load(formula));
  }
  for (const Literal premise : premises) {
    if (isFalse(premise))
      return false;
    if (holds_[premise] == 0)
      assign(premise, noClause);
  }
  return true;
}

/// Assigns what the clauses force. Returns one that has become false, if any.
LogicSolver::ClauseId LogicSolver::propagate() {
  while (propagated_ < trail_.size()) {
    const Literal lost = trail_[propagated_++] ^ 1U;
    for (ClauseId* link = &firstWatcher_[lost]; *link != noClause;) {
      const ClauseId clause = *link;
      const std::span<Literal> literals = literalsOf(clause);
      steps_ += literals.size() / 4;
      const size_t slot = literals[0] == lost ? 0 : 1;
      const Literal other = literals[1 - slot];
      const auto spare = std::find_if(literals.begin() + 2, literals.end(),
                                      [&](Literal each) { return !isFalse(each); });
      if (spare != literals.end()) {
        std::swap(literals[slot], *spare);
        *link = clauses_[clause].nextWatcher[slot];
        watch(clause, slot);
        continue;
      }
      if (isFalse(other))
        return clause;
      if (holds_[other] == 0)
        assign(other, clause);
      link = &clauses_[clause].nextWatcher[slot];
    }
  }
  return noClause;
}

/// Resolves the conflict until one literal of the last level is left, and takes back the guesses
/// that the rest does not need. The clause keeps the premises, so it holds for later questions too.
void LogicSolver::learn(ClauseId conflict) {
  const auto levelOf = [&](Literal literal) { return nodes_[literal / 2].level; };
  std::vector<Literal> learned{0};
  llvm::SmallDenseSet<uint32_t, 32> seen; // Nodes.
  size_t unresolved = 0;
  auto last = trail_.rbegin();
  for (ClauseId clause = conflict;; clause = nodes_[*last++ / 2].reason) {
    for (const Literal literal : literalsOf(clause)) {
      ++steps_;
      if (!seen.insert(literal / 2).second)
        continue;
      if (levelOf(literal) == levels_.size())
        ++unresolved;
      else
        learned.push_back(literal);
    }
    last = std::find_if(last, trail_.rend(), [&](Literal each) { return seen.contains(each / 2); });
    if (--unresolved == 0)
      break;
  }
  learned.front() = *last ^ 1U;
  size_t level = 0;
  if (learned.size() > 1) {
    std::swap(learned[1], *std::ranges::max_element(std::span(learned).subspan(1), {}, levelOf));
    level = levelOf(learned[1]);
  }
  undoTo(levels_[level].first);
  nextGuess_ = levels_[level].second;
  levels_.resize(level);
  assign(learned.front(), learned.size() > 1 ? addClause(learned) : noClause);
}

/// Each number is the least that its bounds allow.
Model LogicSolver::model() const {
  Model model;
  for (const Literal guess : guesses_)
    if (const Formula& formula = nodes_[guess / 2].formula; isFalse(guess) && formula.isVariable())
      model.set(formula, 1);
  for (const auto& [bound, literal] : bounds_)
    if (isFalse(literal))
      model.set(nodes_[literal / 2].formula.operand(0), bound.second);
  return model;
}

Solution LogicSolver::solve(std::span<const Formula> formulas) {
  if (!assume(formulas))
    return {.isImpossible = true};
  for (const size_t lastStep = steps_ + mostSearchSteps; steps_ <= lastStep;) {
    if (const ClauseId conflict = propagate(); conflict != noClause) {
      if (levels_.empty())
        return {.isImpossible = true};
      learn(conflict);
      continue;
    }
    for (; nextGuess_ < guesses_.size(); ++nextGuess_, ++steps_)
      if (const Literal guess = guesses_[nextGuess_]; holds_[guess] == 0 && !isFalse(guess))
        break;
    if (nextGuess_ == guesses_.size()) {
      Model found = model();
      steps_ += hasArithmetic_ ? 2 * nodes_.size() : 0;
      if (hasArithmetic_ &&
          !std::ranges::all_of(formulas, [&](const Formula& each) { return found.holds(each); }))
        break;
      return {std::move(found)};
    }
    levels_.emplace_back(trail_.size(), nextGuess_);
    assign(guesses_[nextGuess_], noClause);
  }
  return {};
}

Model LogicSolver::forcedBy(std::span<const Formula> formulas) {
  Model forced;
  if (!assume(formulas) || propagate() != noClause)
    return forced;
  steps_ += stepsPerNode * nodes_.size(); // For putting them in.
  for (const Literal literal : trail_) {
    const Formula& formula = nodes_[literal / 2].formula;
    const bool holds = literal % 2 == 0;
    if (formula.isVariable()) {
      forced.set(formula, holds ? 1 : 0);
    } else if (formula.isBound()) {
      const Term number = formula.operand(0);
      const uint64_t bound = formula.operand(1).value();
      const auto lower = bounds_.find({number.code(), bound - 1});
      if (holds && (bound == 1 || (lower != bounds_.end() && isFalse(lower->second))))
        forced.set(number, bound - 1);
      else if (!holds && bound == UINT64_MAX)
        forced.set(number, bound);
    }
  }
  return forced;
}

} // namespace incmap::inline latent
