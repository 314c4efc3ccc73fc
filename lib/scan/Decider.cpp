#include "scan/Decider.h"

namespace incmap {

uint32_t Decider::childOf(uint32_t node, uint32_t value) const {
  if (nodes_[node].firstValue == value)
    return nodes_[node].firstChild;
  return laterChildren_.lookup({node, value});
}

Answer Decider::decide(Question question, Symbol text, const Situation& situation) {
  uint32_t& root = roots_[uint64_t{text.id()} * 2 + (question == Question::Condition ? 0 : 1)];
  for (uint32_t node = root; node != 0;) {
    if (nodes_[node].answer != 0)
      return answers_[nodes_[node].answer - 1];
    if (nodes_[node].firstChild == 0)
      break;
    node = childOf(node, situation.valueOf(nodes_[node].premise));
  }

  premises_.clear();
  const Answer answer = prober_.ask(question, text, situation, premises_);
  if (answer.undecidable)
    return answer;
  if (root == 0) {
    root = static_cast<uint32_t>(nodes_.size());
    nodes_.emplace_back();
  }
  remember(root, situation, answer);
  return answer;
}

void Decider::remember(uint32_t root, const Situation& situation, const Answer& answer) {
  uint32_t node = root;
  for (const Premise& premise : premises_) {
    const bool isNew = nodes_[node].firstChild == 0;
    if (!isNew && nodes_[node].premise != premise)
      return; // Clang asked in another order than before; then this answer is not kept.
    const uint32_t value = situation.valueOf(premise);
    uint32_t child = isNew ? 0 : childOf(node, value);
    if (child == 0) {
      child = static_cast<uint32_t>(nodes_.size());
      if (isNew)
        nodes_[node] = {premise, 0, value, child};
      else
        laterChildren_[{node, value}] = child;
      nodes_.emplace_back();
    }
    node = child;
  }
  if (nodes_[node].firstChild == 0) {
    answers_.push_back(answer);
    nodes_[node].answer = static_cast<uint32_t>(answers_.size());
  }
}

} // namespace incmap
