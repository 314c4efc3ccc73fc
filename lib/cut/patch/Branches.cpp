#include "cut/patch/Branches.h"

#include "source/HeaderGuard.h"
#include "source/IncludeConditions.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <algorithm>
#include <climits>

namespace incmap::inline cut {
namespace {

/// Where `other` holds, `terms` need not. Returns whether they can go as a whole; else it may drop
/// the one term whose opposite `other` has.
bool absorb(Terms& terms, const Terms& other, bool& changed) {
  Terms lacked = other;
  std::erase_if(lacked, [&](const Condition& term) { return llvm::is_contained(terms, term); });
  if (lacked.size() == 1)
    changed |= std::erase_if(terms, [&](const Condition& term) {
                 return term == lacked.front().negated() || term.negated() == lacked.front();
               }) > 0;
  return lacked.empty();
}

} // namespace

void addTerms(Terms& terms, const Condition& condition) {
  if (condition.kind() == Condition::Kind::All)
    for (const Condition& operand : condition.operands())
      addTerms(terms, operand);
  else if (!condition.isAlways() && !llvm::is_contained(terms, condition))
    terms.push_back(condition);
}

bool hasTerms(const Terms& terms, const Condition& condition) {
  if (condition.kind() == Condition::Kind::All)
    return std::ranges::all_of(condition.operands(),
                               [&](const Condition& each) { return hasTerms(terms, each); });
  return condition.isAlways() || llvm::is_contained(terms, condition);
}

Condition simplestAnyOf(std::vector<Terms> cases) {
  sortUnique(cases);
  for (bool changed = true; std::exchange(changed, false);)
    for (auto each = cases.begin(); each != cases.end();) {
      const bool isCovered = std::ranges::any_of(cases, [&](const Terms& other) {
        return &other != &*each && absorb(*each, other, changed);
      });
      each = isCovered ? cases.erase(each) : each + 1;
    }
  if (cases.size() == 1)
    return Condition::allOf(cases.front());
  std::vector<std::string> texts;
  for (const Terms& terms : cases) {
    const Condition all = Condition::allOf(terms);
    const bool isPlain =
        all.kind() != Condition::Kind::All && all.kind() != Condition::Kind::Expression;
    texts.push_back(isPlain ? all.text() : "(" + all.text() + ")");
  }
  return Condition::parse(join(texts, " || "));
}

Branches::Branches(const LexedFile& lexed, std::string_view path) {
  const Directive* guard = headerGuardOf(lexed, path).branch;
  if (guard != nullptr)
    guard_ = testOf(*guard);
  forEachDirective(lexed, [&](const Directive& directive, std::span<const Block> open) {
    if (directive.kind == DirectiveKind::Endif && !open.empty() && open.back().front() != guard)
      blocks_.push_back(open.back());
  });
}

Condition Branches::conditionAt(unsigned line) const {
  std::vector<Condition> terms;
  for (const Block& block : llvm::reverse(blocks_))
    for (size_t index = 0; line < block.back()->line && block[index]->line < line; ++index)
      terms.push_back(block[index + 1]->line < line ? testOf(*block[index]).negated()
                                                    : testOf(*block[index]));
  return Condition::allOf(terms);
}

std::pair<unsigned, unsigned> Branches::branchAround(unsigned line) const {
  for (const Block& block : blocks_)
    if (block.front()->line < line && line < block.back()->line) {
      const auto next = std::ranges::lower_bound(block, line, {}, &Directive::line);
      return {next[-1]->line, (*next)->line};
    }
  return {0, UINT_MAX};
}

} // namespace incmap::inline cut
