// ConditionCache.h - Reuses the results of conditions.
//
// The same #if is met in thousands of units, and asking Clang each time would cost most of the
// scan. Evaluation is deterministic: the same text, with the same values for all that Clang
// consulted, has the same result. So each text gets a decision tree, whose nodes say what to look
// at next.
#pragma once

#include "source/ConditionEvaluator.h"

#include <llvm/ADT/DenseMap.h>

namespace incmap::inline source {

/// One per thread and dialect.
class ConditionCache {
public:
  ConditionCache(std::shared_ptr<const clang::CompilerInvocation> invocation, StringPool& strings)
      : evaluator_(std::move(invocation), strings), nodes_(1) {}

  Evaluation evaluate(ExpressionKind kind, PooledString text, const EvaluationContext& context);

private:
  /// A decision tree for each text: what to consult next depends only on the values so far.
  struct Node {
    Consulted consulted;
    uint32_t result = 0; // 1-based index; set in a leaf.
    uint32_t firstValue = 0;
    uint32_t firstChild = 0; // Most nodes have no other, which spares a hash lookup.
  };

  uint32_t childOf(uint32_t node, uint32_t value) const;
  void remember(uint32_t root, const EvaluationContext& context, const Evaluation& result);

  ConditionEvaluator evaluator_;
  llvm::DenseMap<uint64_t, uint32_t> roots_;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> laterChildren_;
  std::vector<Node> nodes_; // Index 0 stands for no node.
  std::vector<Evaluation> results_;
  std::vector<Consulted> consulted_;
};

} // namespace incmap::inline source
