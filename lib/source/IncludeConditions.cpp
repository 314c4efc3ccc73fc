#include "source/IncludeConditions.h"

#include <algorithm>

namespace incmap {
namespace {

using Kind = DirectiveKind;

/// The X of `#ifndef X` or `#if !defined(X)`; empty for any other test.
std::string macroRequiredUndefined(const Directive& branch) {
  const Condition test = testOf(branch);
  const bool isSuch = test.kind() == Condition::Kind::Not &&
                      test.operands().front().kind() == Condition::Kind::Defined;
  return isSuch ? test.operands().front().name() : "";
}

} // namespace

Condition testOf(const Directive& branch) {
  if (branch.kind == Kind::Else)
    return {};
  if (branch.kind == Kind::Ifdef || branch.kind == Kind::Elifdef)
    return Condition::parse("defined(" + branch.name.str() + ")");
  if (branch.kind == Kind::Ifndef || branch.kind == Kind::Elifndef)
    return Condition::parse("!defined(" + branch.name.str() + ")");
  return Condition::parse(branch.text.text());
}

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
    const std::string macro = macroRequiredUndefined(first);
    for (size_t inner = index + 1; inner < first.nextBranch; ++inner) {
      if (all[inner].opensCondition() && all[inner].nextBranch > inner) {
        while (all[inner].nextBranch > inner)
          inner = all[inner].nextBranch;
      } else if (all[inner].kind == Kind::Define && !macro.empty() &&
                 all[inner].name.text() == macro) {
        return index;
      }
    }
    return std::nullopt;
  }
  return std::nullopt;
}

std::vector<GuardedInclude> includesOf(const LexedFile& lexed, bool withModules) {
  const std::optional<size_t> guard = headerGuardOf(lexed);
  std::vector<GuardedInclude> includes;
  std::vector<Condition> terms; // An #elif negates the last one and adds its own.
  std::vector<size_t> levels;
  for (size_t index = 0; index < lexed.directives.size(); ++index) {
    const Directive& directive = lexed.directives[index];
    if (directive.opensCondition()) {
      levels.push_back(terms.size());
      terms.push_back(index == guard ? Condition() : testOf(directive));
    } else if (directive.startsLaterBranch() && !levels.empty()) {
      terms.back() = terms.back().negated();
      terms.push_back(testOf(directive));
    } else if (directive.kind == Kind::Endif && !levels.empty()) {
      terms.resize(levels.back());
      levels.pop_back();
    } else if (directive.isInclude() || (withModules && directive.concernsModules())) {
      includes.push_back(
          {&directive, Condition::allOf(terms), std::ranges::any_of(terms, &Condition::isNever)});
    }
  }
  return includes;
}

} // namespace incmap
