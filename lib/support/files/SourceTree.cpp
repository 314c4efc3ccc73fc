#include "support/files/SourceTree.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/DiskStatus.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>
#include <cassert>
#include <functional>

namespace incmap {
namespace {

namespace vfs = llvm::vfs;
using llvm::sys::fs::file_type;

PathKind kindOfFailure(std::error_code error) {
  if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory ||
      error == std::errc::filename_too_long)
    return PathKind::Absent;
  return error == std::errc::too_many_symbolic_link_levels ? PathKind::Loop : PathKind::Unreadable;
}

bool isPlainFolder(const FolderEntry& entry) {
  return entry.kind == PathKind::Folder && !entry.isSymlink && entry.name[0] != '.';
}

bool isForSources(const std::string& folder) {
  return !isOneOf(nameOf(folder), {"CMakeFiles", "meson-private", "node_modules"});
}

TreeListing listTreeWith(llvm::function_ref<FolderListing(const std::string&)> list,
                         const std::string& root,
                         const std::function<bool(const std::string&)>& enter,
                         const Workers& workers) {
  TreeListing tree;
  for (std::vector<std::string> deeper{""}; !deeper.empty();) {
    // In this order the files of one depth come sorted, and need only be merged with the others.
    std::vector<std::string> folders = std::exchange(deeper, {});
    for (std::string& folder : folders)
      folder += '/';
    std::ranges::sort(folders);
    for (std::string& folder : folders)
      folder.pop_back();
    const auto shallower = std::ssize(tree.files);
    std::vector<FolderListing> listings(folders.size());
    workers.run("listing files", folders.size(), [&](size_t index, unsigned) {
      listings[index] = list(joinPath(root, folders[index]));
    });
    for (const auto& [folder, listing] : llvm::zip(folders, listings)) {
      if (listing.error)
        tree.unreadable.push_back({folder, listing.error});
      for (const FolderEntry& entry : listing.entries) {
        std::string path = folder.empty() ? entry.name : folder + "/" + entry.name;
        if (entry.isSymlink)
          tree.symlinks.push_back(std::move(path));
        else if (entry.kind == PathKind::File)
          tree.files.push_back(std::move(path));
        else if (isPlainFolder(entry) && (!enter || enter(path)))
          deeper.push_back(std::move(path));
      }
    }
    std::ranges::inplace_merge(tree.files, tree.files.begin() + shallower);
  }
  std::ranges::sort(tree.symlinks);
  std::ranges::sort(tree.unreadable, {}, &UnreadableFolder::path);
  return tree;
}

/// A file system has one working folder, but each compile command needs its own.
class WorkingFolderView final : public vfs::ProxyFileSystem {
public:
  WorkingFolderView(SourceTree::FileSystem shared, std::string folder)
      : ProxyFileSystem(std::move(shared)), folder_(std::move(folder)) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine& path) override {
    const llvm::ErrorOr<vfs::Status> found = ProxyFileSystem::status(absolute(path));
    return found ? vfs::Status::copyWithNewName(*found, path) : found;
  }
#if LLVM_VERSION_MAJOR >= 19
  bool exists(const llvm::Twine& path) override { return static_cast<bool>(status(path)); }
#endif
  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine& path) override {
    return vfs::File::getWithPath(ProxyFileSystem::openFileForRead(absolute(path)), path);
  }
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's name.
  vfs::directory_iterator dir_begin(const llvm::Twine& path, std::error_code& error) override {
    return ProxyFileSystem::dir_begin(absolute(path), error);
  }
  llvm::ErrorOr<std::string> getCurrentWorkingDirectory() const override { return folder_; }
  std::error_code setCurrentWorkingDirectory(const llvm::Twine& path) override {
    folder_ = absolute(path);
    return {};
  }

private:
  std::string absolute(const llvm::Twine& path) const { return joinPath(folder_, path.str()); }

  std::string folder_;
};

} // namespace

SourceTree::SourceTree(FileSystem fileSystem, std::string workingFolder)
    : fileSystem_(std::move(fileSystem)), workingFolder_(std::move(workingFolder)) {
  assert(isAbsolute(workingFolder_));
}

SourceTree::SourceTree(const SourceTree&) = default;
SourceTree& SourceTree::operator=(const SourceTree&) = default;
SourceTree::~SourceTree() = default;

SourceTree SourceTree::onDisk(const std::string& workingFolder, Clock clock) {
  const FileSystem disk = vfs::getRealFileSystem();
  const llvm::ErrorOr<std::string> folder =
      workingFolder.empty() ? disk->getCurrentWorkingDirectory() : workingFolder;
  if (!folder)
    fail("", "cannot find the working folder: {}; change to another", folder.getError().message());
  SourceTree tree(disk, *folder);
  tree.extras_.isSymlink = [](const std::string& path) {
    return llvm::sys::fs::is_symlink_file(path);
  };
  tree.extras_.plainStatus = std::bind_front(plainStatusOnDisk, clock);
  tree.workingFolder_ = tree.resolvedPath(*folder); // LLVM prefers $PWD, which may hold symlinks.
  return tree;
}

SourceTree SourceTree::through(FileSystem fileSystem, Extras extras) const {
  SourceTree tree = *this;
  tree.fileSystem_ = std::move(fileSystem);
  tree.extras_ = std::move(extras);
  if (!extras_.isSymlink)
    tree.extras_.isSymlink = nullptr;
  return tree;
}

SourceTree SourceTree::guarded(std::shared_ptr<Trust> trust) const {
  SourceTree tree = *this;
  tree.trust_ = std::move(trust);
  return tree;
}

SourceTree SourceTree::watched(std::function<void(const PathStatus&)> onRead) const {
  SourceTree tree = *this;
  tree.onRead_ = std::move(onRead);
  return tree;
}

PathStatus SourceTree::status(std::string_view path) const {
  if (path.empty())
    return {.error = std::make_error_code(std::errc::no_such_file_or_directory)};
  const llvm::ErrorOr<vfs::Status> found = fileSystem_->status(absolutePath(path));
  if (!found)
    return {.kind = kindOfFailure(found.getError()), .error = found.getError()};
  const PathKind kind = found->isRegularFile() ? PathKind::File
                        : found->isDirectory() ? PathKind::Folder
                                               : PathKind::Special;
  return {.kind = kind, .identity = found->getUniqueID(), .size = found->getSize()};
}

FileContent SourceTree::readBytes(const std::string& path, size_t limit) const {
  const PathStatus found = status(path);
  if (found.error)
    fail(path, "cannot read: {}; check the path", found.error.message());
  if (found.kind != PathKind::File) // Opening a pipe would hang.
    fail(path, "is {}, not a regular file; name a file",
         found.kind == PathKind::Folder ? "a folder" : "a pipe or a device");
  if (found.size > limit)
    fail(path,
         "is {} MiB, over the limit of {} MiB for such a file; check that it is the right one",
         (found.size + limits::mebibyte - 1) / limits::mebibyte, limit / limits::mebibyte);
  if (onRead_)
    onRead_(found);

  // Volatile, so that it is not mapped: a mapped file that shrinks would crash us.
  auto buffer = fileSystem_->getBufferForFile(absolutePath(path), static_cast<int64_t>(found.size),
                                              /*RequiresNullTerminator=*/true, /*IsVolatile=*/true);
  if (buffer.getError() == std::errc::not_enough_memory)
    throw std::bad_alloc();
  if (!buffer)
    fail(path, "cannot read: {}{}", buffer.getError().message(),
         buffer.getError().category() == std::generic_category() ? "; check its permissions" : "");
  return FileContent(std::move(*buffer));
}

FileContent SourceTree::readText(const std::string& path, size_t limit) const {
  if (const std::optional<std::string> real = realPath(path); real && !trust_->covers(*real))
    fail(path, "lies outside the checkout, where the checkout may not send incmap; if the file "
               "holds no secret, allow its real path or its folder with --trust");
  return decodeText(readBytes(path, limit), path);
}

bool SourceTree::leavesCheckoutByLink(std::string_view path) const {
  std::string real = "/";
  for (const std::string absolute = absolutePath(path);
       const std::string_view name : split(absolute, '/')) {
    const std::string written = withoutDots(joinPath(real, name));
    const bool wasInside = trust_->isInCheckout(real);
    real = resolvedPath(written);
    if (wasInside && real != written && !trust_->isInCheckout(real))
      return true;
  }
  return false;
}

FolderListing SourceTree::listFolder(std::string_view folder,
                                     bool (*keep)(std::string_view)) const {
  bool isEmpty = true;
  FolderListing listing;
  for (vfs::directory_iterator each = fileSystem_->dir_begin(absolutePath(folder), listing.error);
       !listing.error && each != vfs::directory_iterator(); each.increment(listing.error)) {
    isEmpty = false;
    const bool isKept = keep == nullptr || keep(nameOf(each->path()));
    if (!isKept && each->type() == file_type::regular_file)
      continue;
    FolderEntry entry{std::string(nameOf(each->path())), PathKind::File,
                      each->type() == file_type::symlink_file};
    const std::optional<PathStatus> plain =
        each->type() == file_type::directory_file ? plainStatus(each->path().str()) : std::nullopt;
    if (plain) {
      entry.kind = plain->kind;
    } else if (each->type() != file_type::regular_file) {
      entry.kind = kindOf(each->path());
      // Some file systems give no types with a listing, and LLVM then reports the link's target.
      if (entry.kind == PathKind::Folder && extras_.isSymlink)
        entry.isSymlink = extras_.isSymlink(each->path().str());
    }
    if (isKept || entry.kind != PathKind::File || entry.isSymlink)
      listing.entries.push_back(std::move(entry));
  }
  if (listing.error && kindOfFailure(listing.error) == PathKind::Absent)
    listing.error.clear();
  // A folder that may be read but not searched gives names that lead nowhere.
  if (!listing.error && !isEmpty)
    if (const PathStatus inside = status(joinPath(folder, "."));
        inside.kind == PathKind::Unreadable)
      listing.error = inside.error;
  std::ranges::sort(listing.entries, {}, &FolderEntry::name);
  return listing;
}

std::optional<std::vector<std::string>> SourceTree::allNamesIn(const std::string& folder) const {
  std::vector<std::string> names;
  std::error_code error;
  for (vfs::directory_iterator each = fileSystem_->dir_begin(folder, error);
       !error && each != vfs::directory_iterator(); each.increment(error))
    names.emplace_back(nameOf(each->path()));
  if (error || hasUnlistedNames(folder))
    return std::nullopt;
  return names;
}

TreeListing SourceTree::listTree(const std::string& root,
                                 const std::function<bool(const std::string&)>& enter,
                                 const Workers& workers) const {
  return listTreeWith([&](const std::string& folder) { return listFolder(folder); }, root, enter,
                      workers);
}

TreeListing SourceTree::listSources(const std::string& root, const Workers& workers) const {
  const auto sourcesIn = [&](const std::string& folder) {
    return listFolder(folder, mayHoldIncludes);
  };
  TreeListing listing = listTreeWith(sourcesIn, root, isForSources, workers);
  for (std::string& path : std::exchange(listing.files, {}))
    (isCFamilyFile(path) ? listing.files : listing.others).push_back(std::move(path));
  return listing;
}

bool SourceTree::mayHoldSources(const std::string& folder) const {
  const FolderListing listing = listFolder(folder, isCFamilyFile);
  const auto isSource = [](const FolderEntry& entry) {
    return entry.kind == PathKind::File && !entry.isSymlink && isCFamilyFile(entry.name);
  };
  const auto holdsSources = [&](const FolderEntry& entry) {
    return isPlainFolder(entry) && isForSources(entry.name) &&
           mayHoldSources(joinPath(folder, entry.name));
  };
  return listing.error || std::ranges::any_of(listing.entries, isSource) ||
         std::ranges::any_of(listing.entries, holdsSources);
}

std::string SourceTree::absolutePath(std::string_view path) const {
  return joinPath(workingFolder_, path);
}

std::optional<std::string> SourceTree::realPath(std::string_view path) const {
  llvm::SmallString<256> real;
  // LLVM's in-memory files have a real path whether or not they exist.
  if (status(path).error || fileSystem_->getRealPath(absolutePath(path), real))
    return std::nullopt;
  return real.str().str();
}

std::string SourceTree::resolvedPath(std::string_view path) const {
  const std::string absolute = absolutePath(path);
  return realPath(absolute).value_or(withoutDots(absolute));
}

std::string SourceTree::followLastLink(const std::string& path) const {
  // A real path costs a system call for each folder on the way.
  return mayBeSymlink(path) ? resolvedPath(path) : path;
}

SourceTree::FileSystem SourceTree::fileSystemIn(const std::string& workingFolder) const {
  return llvm::makeIntrusiveRefCnt<WorkingFolderView>(fileSystem_, absolutePath(workingFolder));
}

} // namespace incmap
