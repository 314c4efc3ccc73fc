// Branches.h - Which branches of a file's #if blocks Doxygen took, going by the docs.
//
// Without the Doxyfile we cannot judge a condition, but the docs show how Doxygen did. If the
// file's list has an include that is written only in one branch, that branch was taken, and every
// other include in it must be listed too. If the list lacks an include that the listing already
// had there, the branch was not taken, and what is added to it changes nothing.
#pragma once

#include "source/Directives.h"

#include <map>
#include <optional>
#include <set>

namespace incmap::inline freshness {

/// A file's includes, each in its branch. The header guard counts as no branch.
class BranchTree {
public:
  struct Include {
    const Directive* directive = nullptr;
    size_t branch = 0; // 0 outside all conditions.

    std::string_view spelling() const;
  };

  /// Refers to `lexed`.
  explicit BranchTree(const LexedFile& lexed);

  const std::vector<Include>& includes() const { return includes_; }
  /// Null if no include is at that line.
  const Include* at(unsigned line) const;
  /// Whether `other` has the same include under conditions of the same text.
  bool isAlsoIn(const Include& include, const BranchTree& other) const;
  /// Whether a condition that decides on it has one of the names.
  bool hangsOn(const Include& include, const std::set<std::string_view>& names) const;
  /// Whether a literal `#if 0` encloses it.
  bool isDisabled(const Include& include) const { return branches_[include.branch].disabled; }

  /// For each branch, whether it was taken; empty where that does not follow. `taken` and `skipped`
  /// are the branches for which there is direct evidence.
  std::vector<std::optional<bool>> conclude(const std::set<size_t>& taken,
                                            const std::set<size_t>& skipped) const;

private:
  struct Branch {
    size_t parent = 0;
    size_t previous = 0; // The branch before it in its block; 0 for the first.
    size_t key = 0;      // A hash of its condition, and of those before and round it.
    bool isElse = false;
    bool disabled = false;
    std::string_view condition = {};
  };

  std::vector<Branch> branches_{1};
  std::vector<Include> includes_;
  std::set<std::pair<size_t, std::string_view>> keys_; // Of the includes.
};

} // namespace incmap::inline freshness
