#include "source/IncludeConditions.h"

#include "graph/Condition.h"

#include <algorithm>

namespace incmap {
namespace {

using Kind = DirectiveKind;

/// Empty for #else.
std::string testOf(const Directive& branch) {
  if (branch.kind == Kind::Ifdef || branch.kind == Kind::Elifdef)
    return "defined(" + branch.name.str() + ")";
  if (branch.kind == Kind::Ifndef || branch.kind == Kind::Elifndef)
    return "!defined(" + branch.name.str() + ")";
  return branch.text.str();
}

} // namespace

std::optional<size_t> headerGuardOf(const LexedFile& lexed) {
  const std::vector<Directive>& all = lexed.directives;
  for (size_t index = 0; index < all.size(); ++index) {
    const Directive& first = all[index];
    if (!first.opensCondition())
      continue;
    // `#ifndef X / #define X / #include / #endif` amid other includes is a real condition.
    const auto isIncludeOutside = [&](const Directive& other) {
      return other.isInclude() && (&other < &first || &other > &all[first.nextBranch]);
    };
    if (first.nextBranch == 0 || all[first.nextBranch].kind != Kind::Endif ||
        std::ranges::any_of(all, isIncludeOutside))
      return std::nullopt;
    const std::string test = bare(testOf(first));
    for (size_t inner = index + 1; inner < first.nextBranch; ++inner) {
      if (all[inner].opensCondition() && all[inner].nextBranch > inner) {
        while (all[inner].nextBranch > inner)
          inner = all[inner].nextBranch;
      } else if (all[inner].kind == Kind::Define && test == "!defined" + all[inner].name.str()) {
        return index;
      }
    }
    return std::nullopt;
  }
  return std::nullopt;
}

std::vector<GuardedInclude> includesOf(const LexedFile& lexed) {
  const std::optional<size_t> guard = headerGuardOf(lexed);
  std::vector<GuardedInclude> includes;
  std::vector<std::string> terms; // An #elif negates the last one and adds its own.
  std::vector<size_t> levels;
  for (size_t index = 0; index < lexed.directives.size(); ++index) {
    const Directive& directive = lexed.directives[index];
    if (directive.opensCondition()) {
      levels.push_back(terms.size());
      terms.push_back(index == guard ? "" : testOf(directive));
    } else if (directive.startsLaterBranch() && !levels.empty()) {
      terms.back() = negated(terms.back());
      terms.push_back(testOf(directive));
    } else if (directive.kind == Kind::Endif && !levels.empty()) {
      terms.resize(levels.back());
      levels.pop_back();
    } else if (directive.isInclude()) {
      includes.push_back({&directive, allOf(terms), std::ranges::any_of(terms, isNever)});
    }
  }
  return includes;
}

} // namespace incmap
