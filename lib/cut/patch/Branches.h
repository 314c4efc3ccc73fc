// Branches.h - Under which conditions each line of a file stands.
#pragma once

#include "graph/Condition.h"
#include "source/Blocks.h"

namespace incmap::inline cut {

/// Conditions that all have to hold. None of them is an `&&`.
using Terms = std::vector<Condition>;

/// Adds those of the condition's terms that are new.
void addTerms(Terms& terms, const Condition& condition);
bool hasTerms(const Terms& terms, const Condition& condition);
/// Holds if any of the cases does, and names no term that has no bearing on that.
Condition simplestAnyOf(std::vector<Terms> cases);

/// The header guard is no condition. It refers to the lexed file.
class Branches {
public:
  Branches(const LexedFile& lexed, std::string_view path);

  /// Inner ones first. Each ends with its #endif.
  const std::vector<Block>& blocks() const { return blocks_; }
  /// What the header guard tests; empty if there is none.
  const Condition& guard() const { return guard_; }
  Condition conditionAt(unsigned line) const;
  /// The lines of the directives that open and close the innermost branch around the line.
  std::pair<unsigned, unsigned> branchAround(unsigned line) const;

private:
  std::vector<Block> blocks_;
  Condition guard_;
};

} // namespace incmap::inline cut
