// LogicSolver.h - Settles the questions that need no arithmetic.
//
// Nearly all conditions ask whether macros are defined, or compare one with a constant. Z3 takes
// longer to start, and to take in such a question, than it takes to answer it here. This is the
// usual search with unit propagation and learned clauses. Any other comparison is taken to be free
// to hold or not. So what is impossible here is impossible, and a model is checked before it
// counts.
#pragma once

#include "latent/Solution.h"

#include <map>
#include <span>

namespace incmap::inline latent {

/// Keeps what it has learned, but each question costs as much as all the formulas that it has seen.
class LogicSolver {
public:
  /// It adds its work to `steps`.
  explicit LogicSolver(size_t& steps) : steps_(steps) {}

  /// Seeks a model of all the formulas.
  Solution solve(std::span<const Formula> formulas);
  /// The variables to which the formulas plainly leave only one value.
  Model forcedBy(std::span<const Formula> formulas);

private:
  using Literal = uint32_t; // Twice the place of its node, and one more if it is negated.
  using ClauseId = uint32_t;
  static constexpr ClauseId noClause = UINT32_MAX;

  struct Node {
    Formula formula;
    uint32_t level = 0;         // How many guesses had been made when it got its value.
    ClauseId reason = noClause; // What gave it that, unless it was a guess or a premise.
  };
  /// Its first two literals are watched: it is looked at when one of them becomes false.
  struct Clause {
    size_t first = 0;
    size_t size = 0;
    std::array<ClauseId, 2> nextWatcher = {};
  };

  Literal load(const Formula& formula);
  Literal literalOf(const Formula& formula) const;
  void addNode(const Formula& formula);
  ClauseId addClause(std::span<const Literal> literals);
  std::span<Literal> literalsOf(ClauseId clause);
  void watch(ClauseId clause, size_t slot);
  bool isFalse(Literal literal) const { return holds_[literal ^ 1U] != 0; }
  void assign(Literal literal, ClauseId reason);
  void undoTo(size_t assigned);
  bool assume(std::span<const Formula> formulas);
  ClauseId propagate();
  void learn(ClauseId conflict);
  Model model() const;

  size_t& steps_;
  std::vector<Node> nodes_;
  llvm::DenseMap<uint32_t, Literal> literals_;              // By the formula's code.
  std::map<std::pair<uint32_t, uint64_t>, Literal> bounds_; // By variable and constant.
  std::vector<Literal> guesses_; // What to try for each node that is no conjunction.
  bool hasArithmetic_ = false;
  std::vector<Clause> clauses_;
  std::vector<Literal> clauseLiterals_;
  std::vector<ClauseId> firstWatcher_; // By literal.
  std::vector<uint8_t> holds_;         // By literal.
  std::vector<Literal> trail_;         // Those that hold, in order.
  size_t propagated_ = 0;
  std::vector<std::pair<size_t, size_t>> levels_; // Each guess's places in trail_ and guesses_.
  size_t nextGuess_ = 0;
};

} // namespace incmap::inline latent
