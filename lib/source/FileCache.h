// FileCache.h - Everything a run learns from the disk about source files, asked only once.
// What it was asked, and the answers, are what the scan cache later checks again.
#pragma once

#include "source/Directives.h"
#include "support/Files.h"

#include <map>
#include <mutex>
#include <unordered_map>

namespace incmap {

/// One file, under its real path.
class SourceFile {
public:
  std::string path;
  uint32_t id = 0;       // Dense; depends on timing.
  uint32_t identity = 0; // Shared by hard links, which are one file to `#pragma once`.
  bool inProject = false;

private:
  friend class FileCache;
  std::once_flag hashed_;
  std::once_flag lexedOnce_;
  uint64_t hash_ = 0;
  LexedFile lexed_;
};

/// What one path leads to.
struct PathEntry {
  PathKind kind = PathKind::Absent;
  std::string realPath;       // Set for a file or a folder.
  SourceFile* file = nullptr; // Set for a file.
  /// Where a file's quoted includes are looked up first: beside the symlink, if it is one.
  const PathEntry* folder = nullptr;
};

/// Shared, thread-safe. Entries live as long as the cache and are never looked at again on disk.
class FileCache {
public:
  /// `root` is a real path.
  explicit FileCache(std::string root) : root_(std::move(root)) {}

  const PathEntry& probe(std::string_view absolutePath);
  const PathEntry& probe(const PathEntry& folder, std::string_view relativePath);

  /// An unreadable file has an empty outline with a refusal.
  const LexedFile& lexed(SourceFile& file);
  /// 0 if the file cannot be read.
  uint64_t hash(SourceFile& file);

  const std::string& root() const { return root_; }
  /// As IncludeGraph names files.
  std::string nameInGraph(std::string_view path) const;
  StringPool& strings() { return strings_; }

  /// Not thread-safe.
  const std::unordered_map<std::string, PathEntry>& probedPaths() const { return entries_; }
  /// 0 unless the file has been read. Not thread-safe.
  static uint64_t knownHash(const SourceFile& file) { return file.hash_; }

private:
  const PathEntry& entryIn(const PathEntry& folder, std::string_view name);

  std::string root_;
  StringPool strings_;
  const PathEntry top_{PathKind::Folder, "/"};
  const PathEntry absent_;
  std::mutex lock_;
  std::unordered_map<std::string, PathEntry> entries_; // By real folder and name.
  std::unordered_map<std::string, SourceFile> files_;
  std::map<std::pair<uint64_t, uint64_t>, uint32_t> identities_; // By device and inode.
};

} // namespace incmap
