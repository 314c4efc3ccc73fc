// FileCache.h - Everything that a run learns about source files, each thing asked only once.
//
// Thousands of units look for the same headers in the same folders, and most lookups fail. The
// cache answers each path once, one segment at a time, and lexes each file once. It also remembers
// what it was asked: those questions and answers are what the scan cache later checks again.
#pragma once

#include "source/Directives.h"
#include "source/FolderIndex.h"
#include "support/files/SourceTree.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Allocator.h>

#include <array>
#include <map>
#include <mutex>
#include <unordered_map>

namespace incmap::inline source {

/// What a cache notes of a file, to tell later whether it has changed.
struct FileVersion {
  uint64_t hash = 0;  // Of its content; 0 if it was not read.
  uint64_t stamp = 0; // See PathStatus.

  bool operator==(const FileVersion&) const = default;
};

/// One file, under its real path.
class SourceFile {
public:
  std::string path;
  uint32_t id = 0;       // Dense; depends on timing.
  uint32_t identity = 0; // Shared by hard links, which are one file to `#pragma once`.
  uint64_t stamp = 0;    // From before it was read.
  bool inProject = false;
  std::atomic<bool> hasTwin = false; // Another file that has been probed has its identity.

private:
  friend class FileCache;
  static constexpr uint64_t unhashed = UINT64_MAX;
  /// Returns the first that it was given. Not std::call_once, which costs a system call.
  uint64_t settleHash(uint64_t hash) {
    uint64_t first = unhashed;
    return hash_.compare_exchange_strong(first, hash) ? hash : first;
  }

  std::once_flag lexedOnce_;
  std::atomic<uint64_t> hash_ = unhashed;
  std::atomic<const LexedFile*> lexed_ = nullptr;
  std::unique_ptr<LexedFile> refused_;
};

/// What one path leads to.
struct PathEntry {
  PathKind kind = PathKind::Absent;
  std::string realPath;       // Set for a file or a folder.
  SourceFile* file = nullptr; // Set for a file.
  /// Where a file's quoted includes are looked up first: beside the symlink, if it is one.
  const PathEntry* folder = nullptr;
};

/// How the machine that a build ran on matches a path against the names on its disk.
enum class PathRules : uint8_t {
  Exact,
  AnyCase,
  Windows, // Any case, and a backslash is a slash.
};

class FileCache;

/// Where lexed files outlast the run. Thread-safe.
class LexedStore {
public:
  virtual ~LexedStore() = default;
  /// Empty unless the file still has the content that was lexed.
  virtual std::optional<LexedFile> find(SourceFile& file, FileCache& files) = 0;
  virtual void add(const SourceFile& file, const LexedFile& lexed, const FileCache& files) = 0;
};

/// Shared, thread-safe. Entries live as long as the cache and are never looked up again.
class FileCache {
public:
  /// `root` is a real path.
  FileCache(const SourceTree& tree, std::string root) : tree_(tree), root_(std::move(root)) {}
  /// For another state of the same project. What one has lexed, the other does not lex again, so
  /// the two must not be used at the same time. `other` must last for as long as files are lexed.
  FileCache(const SourceTree& tree, FileCache& other)
      : tree_(tree), root_(other.root_), texts_(other.texts_),
        stored_(other.store_ != nullptr ? &other : other.stored_) {}

  const PathEntry& probe(std::string_view absolutePath, PathRules rules = PathRules::Exact);
  const PathEntry& probe(const PathEntry& folder, std::string_view relativePath,
                         PathRules rules = PathRules::Exact);

  /// The store must last for as long as files are lexed.
  void keepLexedIn(LexedStore& store) { store_ = &store; }
  /// An unreadable file has no directives, and a refusal.
  const LexedFile& lexed(SourceFile& file);
  /// The same, but keeps nothing of a file that has not been lexed yet.
  void withLexed(SourceFile& file, llvm::function_ref<void(const LexedFile&)> use);
  /// Both read the file again, and throw InputError unless it still has the hash that it first had.
  FileContent bytes(SourceFile& file);
  FileContent text(SourceFile& file);
  /// 0 if the file cannot be read. It is not read if it still has the stamp of `earlier`.
  uint64_t hash(SourceFile& file, const FileVersion& earlier = {});

  /// The C and C++ files under the root.
  const TreeListing& sources(const Workers& workers = {});

  const SourceTree& tree() const { return tree_; }
  const std::string& root() const { return root_; }
  /// As IncludeGraph names files.
  std::string nameInGraph(std::string_view path) const;
  FolderIndex& folders() { return folders_; }
  StringPool& strings() { return texts_->strings; }

  std::vector<std::pair<std::string_view, const PathEntry*>> probedPaths();
  /// What each path led to when letter case was ignored. Not thread-safe.
  const std::unordered_map<std::string, const PathEntry*>& probedInAnyCase() const {
    return anyCase_;
  }
  static FileVersion knownVersion(const SourceFile& file) {
    const uint64_t hash = file.hash_;
    return {hash != SourceFile::unhashed ? hash : 0, file.stamp};
  }

private:
  struct Texts {
    StringPool strings;
    std::mutex lock;
    std::unordered_map<std::string, std::map<uint64_t, LexedFile>> versions; // By path and hash.
  };

  /// The paths are spread over many of these, so that threads seldom wait for each other.
  struct Shard {
    std::shared_mutex lock;
    llvm::StringMap<PathEntry, llvm::BumpPtrAllocator> entries; // By real folder and name.
    llvm::StringMap<SourceFile, llvm::BumpPtrAllocator> files;  // By real path.
  };

  Shard& shardOf(llvm::StringRef path);
  SourceFile& fileAt(const std::string& realPath, const PathStatus& status, uint64_t stamp);
  const LexedFile& lex(SourceFile& file);
  /// Throws InputError if it cannot be read.
  LexedFile lexInto(StringPool& strings, SourceFile& file);
  const PathEntry& entryIn(const PathEntry& folder, std::string_view name);
  const PathEntry& entryInAnyCase(const PathEntry& folder, std::string_view name);

  SourceTree tree_;
  std::string root_;
  std::shared_ptr<Texts> texts_ = std::make_shared<Texts>();
  LexedStore* store_ = nullptr;
  FileCache* stored_ = nullptr; // Another state, which has a store.
  const PathEntry top_{PathKind::Folder, "/"};
  const PathEntry absent_;
  FolderIndex folders_{tree_};
  std::once_flag sourcesListed_;
  TreeListing sources_;
  std::array<Shard, 64> shards_;
  std::mutex lock_; // For all below.
  std::unordered_map<std::string, const PathEntry*> anyCase_;
  std::unordered_map<std::string, FolderListing> listings_;
  uint32_t fileCount_ = 0;
  llvm::DenseMap<llvm::sys::fs::UniqueID, SourceFile*> identities_;
};

} // namespace incmap::inline source
