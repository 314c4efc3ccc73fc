#include "source/ConditionCache.h"

namespace incmap::inline source {

uint32_t ConditionCache::childOf(uint32_t node, uint32_t value) const {
  if (nodes_[node].firstValue == value)
    return nodes_[node].firstChild;
  return laterChildren_.lookup({node, value});
}

Evaluation ConditionCache::evaluate(ExpressionKind kind, PooledString text,
                                    const EvaluationContext& context) {
  uint32_t& root = roots_[uint64_t{text.id()} * 2 + (kind == ExpressionKind::Condition ? 0 : 1)];
  for (uint32_t node = root; node != 0;) {
    if (nodes_[node].result != 0)
      return results_[nodes_[node].result - 1];
    if (nodes_[node].firstChild == 0)
      break;
    node = childOf(node, context.valueOf(nodes_[node].consulted));
  }

  consulted_.clear();
  const Evaluation result = evaluator_.evaluate(kind, text, context, consulted_);
  if (result.undecidable)
    return result;
  if (root == 0) {
    root = static_cast<uint32_t>(nodes_.size());
    nodes_.emplace_back();
  }
  remember(root, context, result);
  return result;
}

void ConditionCache::remember(uint32_t root, const EvaluationContext& context,
                              const Evaluation& result) {
  uint32_t node = root;
  for (const Consulted& consulted : consulted_) {
    const bool isNew = nodes_[node].firstChild == 0;
    if (!isNew && nodes_[node].consulted != consulted)
      return; // Clang asked in another order than before; then this result is not kept.
    const uint32_t value = context.valueOf(consulted);
    uint32_t child = isNew ? 0 : childOf(node, value);
    if (child == 0) {
      child = static_cast<uint32_t>(nodes_.size());
      if (isNew)
        nodes_[node] = {consulted, 0, value, child};
      else
        laterChildren_[{node, value}] = child;
      nodes_.emplace_back();
    }
    node = child;
  }
  if (nodes_[node].firstChild == 0) {
    results_.push_back(result);
    nodes_[node].result = static_cast<uint32_t>(results_.size());
  }
}

} // namespace incmap::inline source
