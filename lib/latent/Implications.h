// Implications.h - Questions about conditions alone, apart from any file.
#pragma once

#include "graph/Condition.h"

#include <memory>
#include <optional>

namespace incmap::inline latent {

class FlagSolver;

/// Starts its solver at the first question, as that is slow.
class Implications {
public:
  Implications();
  ~Implications();

  /// True only if it is proven that `conclusion` holds whenever `premise` does.
  bool implies(const Condition& premise, const Condition& conclusion);
  /// The -D and -U flags that make the condition hold. Empty if none were found.
  std::optional<std::vector<std::string>> witnessOf(const Condition& condition, bool isCpp);

private:
  FlagSolver& solver();

  std::unique_ptr<FlagSolver> solver_;
};

/// Why the text cannot be a component's `assume`, with the remedy. Empty if it can. A wrong one
/// would hide every latent chain.
std::string faultOfAssumption(const std::string& text);

} // namespace incmap::inline latent
