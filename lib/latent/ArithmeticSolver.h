// ArithmeticSolver.h - Puts to Z3 the questions that LogicSolver leaves open.
#pragma once

#include "latent/Solution.h"

#include <memory>
#include <span>

namespace incmap::inline latent {

/// For the terms of one table. It starts Z3 at the first question, as that is slow.
class ArithmeticSolver {
public:
  /// It adds its work to `steps`.
  explicit ArithmeticSolver(size_t& steps);
  ArithmeticSolver(const ArithmeticSolver&) = delete;
  ArithmeticSolver& operator=(const ArithmeticSolver&) = delete;
  ~ArithmeticSolver();

  /// Seeks a model of all the formulas. It takes other variables from `others`.
  Solution solve(std::span<const Formula> formulas, const Model& others = {});

private:
  class Z3;
  size_t& steps_;
  std::unique_ptr<Z3> z3_;
};

} // namespace incmap::inline latent
