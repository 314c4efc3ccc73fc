// FileRecords.h - Some bytes for each file, kept from run to run for as long as its content stays.
#pragma once

#include "scan/store/CacheFile.h"
#include "source/FileCache.h"

#include <deque>

namespace incmap::inline scan {

/// Shared, thread-safe, so long as no two threads ask about one file at the same time. Files are
/// named as in the graph. The bytes that it returns live as long as it does.
class FileRecords {
public:
  /// Remembers nothing beyond this run.
  FileRecords() = default;
  /// The same, if there is no folder. `name` tells these records from all others.
  FileRecords(std::string cacheFolder, const std::string& name);

  /// Reads the cache, unless that has been done. Any other call does so too.
  void load();
  /// Empty if there is no record, or if the file has changed since.
  std::optional<std::string_view> find(std::string_view path, SourceFile& file, FileCache& files);
  /// Without a hash, the record is never found.
  std::string_view add(std::string_view path, const FileVersion& version, std::string bytes);
  /// Writes the cache if enough is new. Returns what went wrong, if anything. Not thread-safe.
  std::string store(FileCache& files);

private:
  struct Record {
    FileVersion version;
    std::string_view bytes;
    bool isUsed = false;
  };

  std::optional<CacheFile> file_;
  std::once_flag loaded_;
  llvm::StringMap<Record, llvm::BumpPtrAllocator> earlier_; // Gains no entry once it is loaded.
  std::atomic<size_t> unsaved_ = 0; // The records that are new, or whose stamp is.
  std::mutex lock_;                 // For the two below.
  llvm::StringMap<Record, llvm::BumpPtrAllocator> added_;
  std::deque<std::string> bytes_;
};

} // namespace incmap::inline scan
