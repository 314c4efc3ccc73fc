// Decider.h - Remembers Clang's answers. Evaluation is deterministic, so the same text with the
// same values for all that Clang consulted has the same answer.
#pragma once

#include "scan/Prober.h"

#include <llvm/ADT/DenseMap.h>

namespace incmap {

/// One per thread and dialect.
class Decider {
public:
  Decider(std::shared_ptr<const clang::CompilerInvocation> invocation, SymbolTable& symbols)
      : prober_(std::move(invocation), symbols), nodes_(1) {}

  Answer decide(Question question, Symbol text, const Situation& situation);

private:
  /// A decision tree for each text: what to consult next depends only on the values so far.
  struct Node {
    Premise premise;
    uint32_t answer = 0; // 1-based index; set in a leaf.
    uint32_t firstValue = 0;
    uint32_t firstChild = 0; // Most nodes have no other, which spares a hash lookup.
  };

  uint32_t childOf(uint32_t node, uint32_t value) const;
  void remember(uint32_t root, const Situation& situation, const Answer& answer);

  Prober prober_;
  llvm::DenseMap<uint64_t, uint32_t> roots_;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> laterChildren_;
  std::vector<Node> nodes_; // Index 0 stands for no node.
  std::vector<Answer> answers_;
  std::vector<Premise> premises_;
};

} // namespace incmap
