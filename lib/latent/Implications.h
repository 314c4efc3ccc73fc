// Implications.h - Tells a condition that was lost from one that was only written another way.
#pragma once

#include "graph/Condition.h"

#include <memory>

namespace incmap {

class FlagSolver;

/// Starts its solver at the first question, as that is slow.
class Implications {
public:
  Implications();
  ~Implications();

  /// True only if it is proven that `conclusion` holds whenever `premise` does.
  bool implies(const Condition& premise, const Condition& conclusion);

private:
  std::unique_ptr<FlagSolver> solver_;
};

} // namespace incmap
