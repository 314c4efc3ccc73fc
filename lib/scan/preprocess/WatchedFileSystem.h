// WatchedFileSystem.h - The files as Clang sees them.
//
// Left to itself, Clang would read files of which the scan cache knows nothing, or read a header
// that has changed since the cache hashed it, or hang on a FIFO. So every path that it tries goes
// through FileCache, and it gets only the bytes that were hashed. Paths are matched as on the
// machine that the build ran on.
#pragma once

#include "graph/IncludeGraph.h"
#include "source/FileCache.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace incmap::inline scan {

/// How a build's compiler finds and reads files.
struct FileAccess {
  const PathEntry* directory = nullptr;
  PathRules rules = PathRules::Exact;
  bool readsUtf16 = false;
  std::vector<std::string> overlays = {}; // From -ivfsoverlay.
};

/// One per run of Clang.
class WatchedFileSystem final : public llvm::vfs::ProxyFileSystem {
public:
  WatchedFileSystem(FileCache& files, const FileAccess& access);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine& path) override;
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine& path) override;

  /// This, under the overlays. One that cannot be used is left out, with a refusal.
  SourceTree::FileSystem withOverlays();

  /// The file that Clang knows by this name and identity; null if there is none.
  SourceFile* fileAt(llvm::StringRef path, const llvm::sys::fs::UniqueID& identity) const;

  /// Those on each path that Clang has asked about.
  std::vector<NameKey> soughtNames() const { return {sought_.begin(), sought_.end()}; }

  /// Why some files were not given to Clang, although they exist.
  std::vector<Remark> refusals;

private:
  /// Null unless it is a file or a folder.
  const PathEntry* admit(const std::string& path);
  /// Null if the file is refused.
  const FileContent* contentOf(SourceFile& file);
  void refuse(const std::string& path, std::string cause);

  FileCache& files_;
  FileAccess access_;
  llvm::DenseSet<NameKey> sought_;
  std::map<const SourceFile*, FileContent> contents_;
  std::map<llvm::sys::fs::UniqueID, SourceFile*> byIdentity_; // Only under overlays.
};

} // namespace incmap::inline scan
