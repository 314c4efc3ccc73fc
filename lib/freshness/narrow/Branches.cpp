#include "freshness/narrow/Branches.h"

#include "source/Blocks.h"
#include "source/HeaderGuard.h"
#include "support/Text.h"

#include <llvm/ADT/Hashing.h>

#include <algorithm>

namespace incmap::inline freshness {

using Kind = DirectiveKind;

std::string_view BranchTree::Include::spelling() const {
  return operandOf(*directive);
}

BranchTree::BranchTree(const LexedFile& lexed) {
  const Directive* guard = headerGuardOf(lexed).branch;
  std::vector<size_t> open{0};
  // Doxygen knows no #elifdef, so these are not the blocks of source/Blocks.h.
  for (const Directive& directive : lexed.directives) {
    const bool isLater =
        (directive.kind == Kind::Elif || directive.kind == Kind::Else) && open.size() > 1;
    if (directive.isInclude() || directive.kind == Kind::ModuleImport) {
      includes_.push_back({&directive, open.back()});
      keys_.emplace(branches_[open.back()].key, includes_.back().spelling());
    } else if (guard == &directive) {
      open.push_back(open.back());
    } else if (directive.opensCondition() || isLater) {
      const size_t previous = isLater ? open.back() : 0;
      if (isLater)
        open.pop_back();
      const Branch& parent = branches_[open.back()];
      branches_.push_back(
          {.parent = open.back(),
           .previous = previous,
           .key = llvm::hash_combine(parent.key, branches_[previous].key, directive.kind,
                                     directive.name.id(), directive.text.id()),
           .isElse = directive.kind == Kind::Else && !directive.text,
           .disabled = parent.disabled || directive.text.text() == "0",
           .condition = operandOf(directive)});
      open.push_back(branches_.size() - 1);
    } else if (directive.kind == Kind::Endif && open.size() > 1) {
      open.pop_back();
    }
  }
}

const BranchTree::Include* BranchTree::at(unsigned line) const {
  const auto lineOf = [](const Include& include) { return include.directive->line; };
  const auto found = std::ranges::lower_bound(includes_, line, {}, lineOf);
  return found != includes_.end() && lineOf(*found) == line ? &*found : nullptr;
}

bool BranchTree::isAlsoIn(const Include& include, const BranchTree& other) const {
  return other.keys_.contains({branches_[include.branch].key, include.spelling()});
}

bool BranchTree::hangsOn(const Include& include, const std::set<std::string_view>& names) const {
  for (size_t index = include.branch; index != 0;) {
    const Branch& branch = branches_[index];
    if (std::ranges::any_of(
            names, [&](std::string_view name) { return contains(branch.condition, name); }))
      return true;
    index = branch.previous != 0 ? branch.previous : branch.parent;
  }
  return false;
}

std::vector<std::optional<bool>> BranchTree::conclude(const std::set<size_t>& taken,
                                                      const std::set<size_t>& skipped) const {
  std::vector<std::optional<bool>> states(branches_.size());
  states[0] = true;
  for (size_t branch : taken)
    for (; states[branch] != true; branch = branches_[branch].parent)
      states[branch] = true;
  for (size_t branch = branches_.size(); branch-- > 1;) // Those before a taken one were not.
    if (states[branch] == true)
      for (size_t earlier = branches_[branch].previous; earlier != 0 && !states[earlier];
           earlier = branches_[earlier].previous)
        states[earlier] = false;

  // Whether all earlier branches of the block were skipped; false if one was taken.
  std::vector<std::optional<bool>> isReached(branches_.size(), true);
  for (size_t index = 1; index < branches_.size(); ++index) {
    const Branch& branch = branches_[index];
    if (branch.previous != 0)
      isReached[index] = states[branch.previous] == true ? false
                         : states[branch.previous] == false || isReached[branch.previous] == false
                             ? isReached[branch.previous]
                             : std::nullopt;
    if (states[index])
      continue;
    if (skipped.contains(index) || branch.disabled || states[branch.parent] == false ||
        isReached[index] == false)
      states[index] = false;
    else if (branch.isElse && states[branch.parent] == true && isReached[index] == true)
      states[index] = true;
  }
  return states;
}

} // namespace incmap::inline freshness
