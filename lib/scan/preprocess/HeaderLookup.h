// HeaderLookup.h - Finds a header along a search path, in the order that GCC and Clang share.
#pragma once

#include "graph/IncludeGraph.h"
#include "source/FileCache.h"

#include <llvm/ADT/DenseMap.h>

namespace incmap::inline scan {

struct FoundHeader {
  const PathEntry* entry = nullptr; // Null if there is none. May be a device or a symlink loop.
  int folder = -1;                  // Its place in the search path; -1 if found otherwise.

  SourceFile* file() const { return entry != nullptr ? entry->file : nullptr; }
};

/// The header that a file in the folder `beside` would get under a search path that a graph has
/// recorded. Null if there is none.
const SourceFile* findOnPath(std::string_view name, bool angled, std::string_view beside,
                             const SearchPath& path, FileCache& files);

/// One per thread.
class HeaderLookup {
public:
  explicit HeaderLookup(FileCache& files) : files_(files) {}

  void use(const std::vector<const PathEntry*>& folders, unsigned firstAngled,
           PathRules rules = PathRules::Exact);

  /// `beside` is the includer's folder.
  FoundHeader find(PooledString name, bool angled, const PathEntry& beside);
  /// For #include_next. `start` is a place in the search path; if negative, this is find().
  FoundHeader findNext(PooledString name, bool angled, const PathEntry& beside, int start);
  /// In the search path alone, from this place on.
  FoundHeader search(PooledString name, unsigned start);

private:
  using Place = std::pair<const PathEntry*, unsigned>;

  /// In order. Valid until the next call.
  const std::vector<unsigned>& placesToTry(PooledString name);
  const PathEntry* lookIn(const PathEntry& folder, PooledString name);

  FileCache& files_;
  std::vector<const PathEntry*> folders_;
  std::vector<Place> places_;      // Sorted; of the folders that the index has.
  std::vector<unsigned> unlisted_; // The places of the others.
  std::vector<unsigned> toTry_;
  unsigned firstAngled_ = 0;
  PathRules rules_ = PathRules::Exact;
  llvm::DenseMap<std::pair<uint32_t, unsigned>, FoundHeader> searches_;
  llvm::DenseMap<std::pair<const PathEntry*, uint32_t>, const PathEntry*> entries_; // Lock-free.
};

} // namespace incmap::inline scan
