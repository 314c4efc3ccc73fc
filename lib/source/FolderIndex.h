// FolderIndex.h - Which folders hold a name.
//
// Trying each header in each folder of a search path costs the product of the two, and nearly every
// try fails. So a folder that is searched is listed once, and a header is tried only in those whose
// listing has its first segment.
#pragma once

#include "support/files/SourceTree.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

#include <shared_mutex>

namespace incmap::inline source {

struct PathEntry;

/// Stands for one segment of a path, in any letter case. Two names may share one, so equal keys
/// only ever lead to a closer look.
using NameKey = uint64_t;
NameKey keyOfName(std::string_view name);
/// For a segment that is not the first of its path, and so is never sought in a listing.
constexpr NameKey asLaterSegment(NameKey key) {
  return key | NameKey{1} << 32;
}
/// Those of all its segments, with either kind of slash.
llvm::SmallVector<NameKey> keysOfPath(std::string_view path);

/// Shared, thread-safe.
class FolderIndex {
public:
  using Folders = llvm::SmallVector<const PathEntry*, 2>;
  /// Sorted. Empty if the folder may hold more than its listing shows.
  using Names = std::optional<std::vector<NameKey>>;

  explicit FolderIndex(const SourceTree& tree) : tree_(tree) {}

  /// Lists the folder, unless that has been done. Returns whether its listing can be relied on.
  bool add(const PathEntry& folder);
  Names namesIn(const PathEntry& folder);
  /// False only if the folder surely has no such name. Adds the folder.
  bool mayHave(const PathEntry& folder, std::string_view name);
  /// Of the folders that were added, those that may hold the path. Empty if listings cannot tell,
  /// as for `../a.h`, or if there are more than `most`.
  std::optional<Folders> mayHold(std::string_view relativePath, size_t most) const;

  /// Not thread-safe.
  const llvm::DenseMap<const PathEntry*, Names>& listings() const { return listings_; }

private:
  const SourceTree& tree_;
  mutable std::shared_mutex lock_;
  llvm::DenseMap<const PathEntry*, Names> listings_;
  llvm::DenseMap<NameKey, Folders> holders_;
};

} // namespace incmap::inline source
