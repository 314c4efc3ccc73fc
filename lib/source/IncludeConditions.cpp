#include "source/IncludeConditions.h"

#include "source/HeaderGuard.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>

namespace incmap::inline source {

Condition testOf(const Directive& branch) {
  using enum DirectiveKind;
  if (branch.kind == Else)
    return {};
  if (branch.kind == Ifdef || branch.kind == Elifdef)
    return Condition::parse("defined(" + branch.name.str() + ")");
  if (branch.kind == Ifndef || branch.kind == Elifndef)
    return Condition::parse("!defined(" + branch.name.str() + ")");
  return Condition::parse(branch.text.text());
}

std::vector<GuardedInclude> includesOf(const LexedFile& lexed, std::string_view path) {
  const Directive* guard = headerGuardOf(lexed, path).branch;
  llvm::DenseMap<const Directive*, Condition>
      tests; // Of the branches that have been left, negated.
  std::vector<GuardedInclude> includes;
  forEachDirective(lexed, [&](const Directive& directive, std::span<const Block> open) {
    if (directive.startsLaterBranch() && !open.empty())
      if (const auto left = tests.find(open.back().rbegin()[1]); left != tests.end())
        left->second = left->second.negated();
    if (!directive.isInclude() && !directive.concernsModules())
      return;
    std::vector<Condition> terms;
    for (const Block& block : open) {
      for (const Directive* branch : block) {
        const auto [test, isNew] = tests.try_emplace(branch);
        if (isNew && branch != guard)
          test->second = branch == block.back() ? testOf(*branch) : testOf(*branch).negated();
        terms.push_back(test->second);
      }
    }
    includes.push_back(
        {&directive, Condition::allOf(terms), std::ranges::any_of(terms, &Condition::isNever)});
  });
  return includes;
}

} // namespace incmap::inline source
