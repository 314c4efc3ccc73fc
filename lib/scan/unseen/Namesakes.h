// Namesakes.h - Finds the project files that an include may mean, when no search path tells.
#pragma once

#include <llvm/ADT/StringSet.h>

#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace incmap {

/// How many leading folders two paths have in common.
size_t sharedFolders(std::string_view a, std::string_view b);

/// Refers to the paths that it is given. Once all are added, it is thread-safe.
class Namesakes {
public:
  void add(std::string_view path);

  /// Those with this base name, in any letter case.
  const std::vector<std::string_view>& named(std::string_view name) const;
  /// Of the paths that end in the spelling, those that share the most folders with the includer.
  std::vector<std::string_view> nearest(std::string_view spelling, std::string_view includer,
                                        size_t most = SIZE_MAX) const;
  /// The same or, failing that, in spite of letter case, backslashes and a leading `../`.
  std::vector<std::string_view> nearestLoosely(std::string_view spelling,
                                               std::string_view includer) const;

private:
  /// Sorted.
  const std::vector<std::string_view>& endingIn(std::string_view spelling) const;

  std::unordered_map<std::string, std::vector<std::string_view>> byName_;
  std::unique_ptr<std::mutex> lock_ = std::make_unique<std::mutex>();
  mutable llvm::StringSet<> indexed_; // The base names that `byEnding_` has.
  mutable llvm::StringMap<std::vector<std::string_view>> byEnding_;
};

} // namespace incmap
