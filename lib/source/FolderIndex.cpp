#include "source/FolderIndex.h"

#include "source/FileCache.h"
#include "support/Collections.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/DJB.h>

namespace incmap::inline source {
namespace {

/// Some file systems take several spellings of a letter, or a DOS name, for the same.
bool showsInListings(std::string_view name) {
  return !name.empty() && name.back() != '.' && std::ranges::all_of(name, [](char c) {
    return llvm::isASCII(c) && c != '\\' && c != '~';
  });
}

} // namespace

NameKey keyOfName(std::string_view name) {
  return llvm::caseFoldingDjbHash(name);
}

llvm::SmallVector<NameKey> keysOfPath(std::string_view path) {
  llvm::SmallVector<llvm::StringRef> segments;
  llvm::SplitString(path, segments, "/\\");
  llvm::SmallVector<NameKey> keys(llvm::map_range(segments, keyOfName));
  if (path.find('\\') != std::string_view::npos) // It may also be part of a name.
    for (const llvm::StringRef segment : llvm::split(path, '/'))
      keys.push_back(keyOfName(segment));
  for (NameKey& key : llvm::drop_begin(keys, keys.empty() ? 0 : 1))
    key = asLaterSegment(key);
  return keys;
}

bool FolderIndex::add(const PathEntry& folder) {
  {
    const std::shared_lock reading(lock_);
    if (const auto known = listings_.find(&folder); known != listings_.end())
      return known->second.has_value();
  }
  Names names;
  if (const auto listed =
          folder.kind == PathKind::Folder ? tree_.allNamesIn(folder.realPath) : std::nullopt) {
    std::ranges::transform(*listed, std::back_inserter(names.emplace()), keyOfName);
    sortUnique(*names);
  }
  const std::scoped_lock writing(lock_);
  const auto [known, isNew] = listings_.try_emplace(&folder, std::move(names));
  if (const Names& added = known->second; isNew && added)
    for (const NameKey name : *added)
      holders_[name].push_back(&folder);
  return known->second.has_value();
}

FolderIndex::Names FolderIndex::namesIn(const PathEntry& folder) {
  add(folder);
  const std::shared_lock reading(lock_);
  return listings_.lookup(&folder);
}

bool FolderIndex::mayHave(const PathEntry& folder, std::string_view name) {
  if (!showsInListings(name) || !add(folder))
    return true;
  const std::shared_lock reading(lock_);
  const Names& names = listings_.find(&folder)->second;
  return !names || std::ranges::binary_search(*names, keyOfName(name));
}

std::optional<FolderIndex::Folders> FolderIndex::mayHold(std::string_view relativePath,
                                                         size_t most) const {
  const std::string_view first = relativePath.substr(0, relativePath.find('/'));
  if (!showsInListings(first))
    return std::nullopt;
  const NameKey key = keyOfName(first);
  const std::shared_lock reading(lock_);
  const auto found = holders_.find(key);
  if (found == holders_.end())
    return Folders();
  return found->second.size() <= most ? std::optional(found->second) : std::nullopt;
}

} // namespace incmap::inline source
