// SourceTree.h - The one way in which incmap reads files.
//
// Sources, docs and settings may lie on disk or only in memory, as they do in unit tests. So no
// other code asks the operating system for a file: it asks a SourceTree, which asks one of LLVM's
// virtual file systems.
//
// A check must not pass what it could not see, so "there is nothing here" and "I may not look" are
// different answers throughout: PathKind::Unreadable is not Absent, a listing carries its error,
// and reading throws.
#pragma once

#include "support/Parallel.h"
#include "support/files/Encoding.h"
#include "support/files/Trust.h"

#include <llvm/ADT/IntrusiveRefCntPtr.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/FileSystem/UniqueID.h>

#include <cstdint>
#include <ctime>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace llvm::vfs {
class FileSystem;
}

namespace incmap {

/// As std::time.
using Clock = std::time_t (*)(std::time_t*);

enum class PathKind : uint8_t {
  Absent,
  File,
  Folder,
  Special,    // A pipe, a socket or a device.
  Loop,       // Symlinks that lead round in a circle.
  Unreadable, // Something may be there, but a folder on the way cannot be searched.
};

struct PathStatus {
  PathKind kind = PathKind::Absent;
  llvm::sys::fs::UniqueID identity = {0, 0}; // Shared by hard links.
  uint64_t size = 0;
  std::error_code error = {}; // Set for Absent, Loop and Unreadable.
  /// If it is the same as before, so is the content, or a folder's list of names. Only
  /// plainStatus() gives one; 0 for none.
  uint64_t stamp = 0;
};

struct FolderEntry {
  std::string name;
  PathKind kind = PathKind::Absent; // Of the target, for a symlink.
  bool isSymlink = false;
};

struct FolderListing {
  std::vector<FolderEntry> entries; // Sorted by name. A folder that does not exist has none.
  std::error_code error;            // Set if there may be more entries than these.
};

struct UnreadableFolder {
  std::string path;
  std::error_code error;
};

/// Paths are sorted, and relative to the folder that was listed.
struct TreeListing {
  std::vector<std::string> files;
  std::vector<std::string> symlinks;
  std::vector<UnreadableFolder> unreadable;
  /// Only from listSources(): files of other endings that may hold includes all the same.
  std::vector<std::string> others = {};
};

/// Shared, thread-safe. Relative paths start at the working folder.
class SourceTree {
public:
  using FileSystem = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;
  /// What LLVM's interface cannot tell. Each takes a path in which only the last part may be a
  /// link.
  struct Extras {
    std::function<bool(const std::string&)> isSymlink;
    std::function<std::optional<PathStatus>(const std::string&)> plainStatus;
    std::function<bool(const std::string&)> hasUnlistedNames;
  };

  /// `workingFolder` is absolute.
  SourceTree(FileSystem fileSystem, std::string workingFolder);
  /// The real files. Without `workingFolder`, relative paths start where the process is.
  /// `clock` tells how long ago a file changed; see DiskStatus.h.
  static SourceTree onDisk(const std::string& workingFolder = "", Clock clock = std::time);
  /// Files that are laid over these. `extras.isSymlink` counts only if these have such a test.
  SourceTree through(FileSystem fileSystem, Extras extras) const;
  /// The same files, of which only those that `trust` covers may be quoted.
  SourceTree guarded(std::shared_ptr<Trust> trust) const;
  /// The same files. `onRead` is told of each that is read, from any thread.
  SourceTree watched(std::function<void(const PathStatus&)> onRead) const;
  SourceTree(const SourceTree&);
  SourceTree& operator=(const SourceTree&);
  ~SourceTree();

  /// These follow symlinks.
  PathStatus status(std::string_view path) const;
  PathKind kindOf(std::string_view path) const { return status(path).kind; }
  bool isFile(std::string_view path) const { return kindOf(path) == PathKind::File; }
  bool isFolder(std::string_view path) const { return kindOf(path) == PathKind::Folder; }
  /// Whether there is surely nothing at the path.
  bool isAbsent(std::string_view path) const { return kindOf(path) == PathKind::Absent; }

  /// For a name in a real folder. Empty if it may be a symlink, or if only status() can tell.
  std::optional<PathStatus> plainStatus(const std::string& path) const {
    return extras_.plainStatus ? extras_.plainStatus(path) : std::nullopt;
  }

  /// Throws InputError unless the path is a readable regular file of at most `limit` bytes.
  FileContent readBytes(const std::string& path, size_t limit) const;
  /// The same for text that a report may quote, so it also throws unless the file is trusted.
  FileContent readText(const std::string& path, size_t limit) const;

  /// In a tree that is not guarded, every file is trusted and all lie in the checkout.
  Trust& trust() const { return *trust_; }
  /// Follows symlinks.
  bool isTrusted(std::string_view path) const { return trust_->covers(resolvedPath(path)); }
  /// Whether a symlink in the checkout takes the path out of it.
  bool leavesCheckoutByLink(std::string_view path) const;

  /// Of the plain files, lists only those whose names `keep` accepts.
  FolderListing listFolder(std::string_view folder, bool (*keep)(std::string_view) = nullptr) const;
  /// For a real folder, in any order. Empty if a name that is not among them may lead somewhere.
  std::optional<std::vector<std::string>> allNamesIn(const std::string& folder) const;
  bool hasUnlistedNames(const std::string& folder) const {
    return extras_.hasUnlistedNames && extras_.hasUnlistedNames(folder);
  }
  /// Follows no symlink, and passes over hidden folders and those that `enter` declines.
  TreeListing listTree(const std::string& root,
                       const std::function<bool(const std::string&)>& enter = {},
                       const Workers& workers = {}) const;
  /// The C and C++ files of a checkout, without what CMake and Meson write for their own use.
  TreeListing listSources(const std::string& root, const Workers& workers = {}) const;
  /// Whether listSources() would give a file or an unreadable folder. It stops at the first.
  bool mayHoldSources(const std::string& folder) const;

  std::string absolutePath(std::string_view path) const;
  /// With symlinks resolved. Empty if the path leads nowhere.
  std::optional<std::string> realPath(std::string_view path) const;
  /// The real path if there is one, else the absolute one.
  std::string resolvedPath(std::string_view path) const;
  /// The real path of something that exists, given one in which only the last part may be a link.
  std::string followLastLink(const std::string& path) const;
  /// LLVM's interface has no lstat, so this is false only for files that come with a test.
  bool mayBeSymlink(const std::string& path) const {
    return !extras_.isSymlink || extras_.isSymlink(path);
  }

  const FileSystem& fileSystem() const { return fileSystem_; }
  /// These files as Clang takes them, with a working folder that no other user of them shares.
  FileSystem fileSystemIn(const std::string& workingFolder) const;

private:
  FileSystem fileSystem_;
  std::string workingFolder_;
  Extras extras_;
  std::shared_ptr<Trust> trust_ = std::make_shared<Trust>("/");
  std::function<void(const PathStatus&)> onRead_;
};

} // namespace incmap
