// ListingCache.h - The sources in each folder, remembered from run to run.
//
// A name cannot come or go without changing its folder's stamp. So one question takes the place of
// listing a folder, which may hold thousands of files that are no sources.
#pragma once

#include "scan/store/CacheFile.h"
#include "support/Packing.h"
#include "support/files/SourceTree.h"

#include <llvm/ADT/StringMap.h>

#include <mutex>

namespace incmap {

/// Shared, thread-safe. Refers to the tree.
class ListingCache final : public ListingStore {
public:
  ListingCache(std::string cacheFolder, const std::string& root, const SourceTree& tree);

  FolderListing listingOf(const std::string& folder,
                          llvm::function_ref<FolderListing()> list) override;
  /// Keeps the folders that were asked for. A failure is left for the other caches to report.
  void store();

private:
  struct Record {
    uint64_t stamp = 0;
    std::string_view entries;
  };

  void keep(const std::string& folder, const Record& record);

  const SourceTree& tree_;
  CacheFile file_;
  llvm::StringMap<Record> earlier_;
  std::atomic<size_t> unsaved_ = 0;
  std::mutex lock_; // For the two below.
  Packer next_;     // The records to store.
  size_t records_ = 0;
};

} // namespace incmap
