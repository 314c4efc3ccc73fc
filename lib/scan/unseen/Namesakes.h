// Namesakes.h - Finds the project files that an include may mean, when no search path tells.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline scan {

/// How many leading folders two paths have in common.
size_t sharedFolders(std::string_view a, std::string_view b);

/// Refers to the paths that it is given. Shared, thread-safe.
class Namesakes {
public:
  /// Sorted.
  using Paths = std::vector<std::string_view>;

  explicit Namesakes(Paths paths);

  /// Those with this base name, in any letter case.
  Paths named(std::string_view name) const;
  /// Those that end in the spelling.
  const Paths& endingIn(std::string_view spelling) const;
  /// Of those, the ones that share the most folders with the includer. Failing that, the same in
  /// spite of letter case, backslashes and a leading `../`.
  Paths nearestLoosely(std::string_view spelling, std::string_view includer) const;

private:
  Paths paths_;
  // Tens of thousands of paths are indexed for a few questions, so this allocates next to nothing.
  llvm::DenseMap<uint64_t, uint32_t> firstNamed_; // By keyOfName().
  std::vector<uint32_t> nextNamed_;
  mutable std::mutex lock_;
  mutable llvm::StringMap<Paths> byEnding_;
};

/// Of the paths, those that share the most folders with the includer, which is not among them.
Namesakes::Paths nearestOf(const Namesakes::Paths& paths, std::string_view includer,
                           size_t most = SIZE_MAX);

} // namespace incmap::inline scan
