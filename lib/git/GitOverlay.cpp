#include "git/GitOverlay.h"

#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/OpenFile.h"

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/VirtualFileSystem.h>
#include <llvm/Support/xxhash.h>

#include <set>
#include <unordered_map>

namespace incmap::inline git {
namespace {

namespace vfs = llvm::vfs;
using llvm::sys::fs::file_type;

constexpr unsigned mostSymlinks = 40; // As Linux allows in one path.

struct Node {
  enum class Kind : uint8_t {
    File,
    Symlink,
    Folder,
    Hidden,
    Disk,     // Whatever the disk has there.
    Unlisted, // The same, but only by name.
  };

  Kind kind = Kind::Folder;
  GitFile file = {};
  std::string target = {};
  std::set<std::string> children = {}; // Those that have nodes.
  bool hidesDisk = false;
};

struct Place {
  std::string path;           // Real.
  const Node* node = nullptr; // Null on the disk.
};

class FilteredFileError final : public std::error_category {
public:
  const char* name() const noexcept override { return "git-filter"; }
  std::string message(int /*code*/) const override {
    return "Git LFS or another filter stores it, and incmap runs no filter; check the revision out "
           "instead";
  }
};

class Listing final : public vfs::detail::DirIterImpl {
public:
  Listing(std::string folder, std::map<std::string, file_type> entries)
      : folder_(std::move(folder)), entries_(std::move(entries)) {
    std::ignore = Listing::increment(); // It cannot fail.
  }

  std::error_code increment() override {
    CurrentEntry = {};
    if (!entries_.empty()) {
      const auto next = entries_.extract(entries_.begin());
      CurrentEntry = {joinPath(folder_, next.key()), next.mapped()};
    }
    return {};
  }

private:
  std::string folder_;
  std::map<std::string, file_type> entries_;
};

file_type typeOf(const Node& node) {
  if (node.kind == Node::Kind::Symlink)
    return file_type::symlink_file;
  return node.kind == Node::Kind::File ? file_type::regular_file : file_type::directory_file;
}

vfs::Status statusOf(const Place& place, const llvm::Twine& name) {
  constexpr uint64_t noDevice = ~uint64_t{0} - 2; // LLVM's maps reserve the last two.
  return {name,
          {noDevice, llvm::xxHash64(place.path)},
          {},
          0,
          0,
          place.node->file.size,
          typeOf(*place.node),
          llvm::sys::fs::all_read | llvm::sys::fs::all_exe};
}

} // namespace

class GitOverlay::Files final : public vfs::ProxyFileSystem {
public:
  explicit Files(const SourceTree& disk) : ProxyFileSystem(disk.fileSystem()), disk_(disk) {}

  llvm::ErrorOr<vfs::Status> status(const llvm::Twine& path) override {
    if (!covers(path))
      return ProxyFileSystem::status(path);
    const llvm::ErrorOr<Place> place = resolve(path.str());
    if (!place)
      return place.getError();
    if (place->node != nullptr)
      return statusOf(*place, path);
    const llvm::ErrorOr<vfs::Status> found = ProxyFileSystem::status(place->path);
    return found ? vfs::Status::copyWithNewName(*found, path) : found;
  }

#if LLVM_VERSION_MAJOR >= 19
  bool exists(const llvm::Twine& path) override { return static_cast<bool>(status(path)); }
#endif

  llvm::ErrorOr<std::unique_ptr<vfs::File>> openFileForRead(const llvm::Twine& path) override {
    if (!covers(path))
      return ProxyFileSystem::openFileForRead(path);
    const llvm::ErrorOr<Place> place = resolve(path.str());
    if (!place)
      return place.getError();
    if (place->node == nullptr)
      return vfs::File::getWithPath(ProxyFileSystem::openFileForRead(place->path), path);
    if (place->node->kind != Node::Kind::File)
      return std::make_error_code(std::errc::is_a_directory);
    try { // LLVM's frames lie between here and whoever could catch it.
      static const FilteredFileError filtered;
      const GitFile& file = place->node->file;
      FileContent content = file.repository->read(file);
      if ((file.isFiltered && !file.repository->readFromDisk(file)) ||
          content.view().starts_with("version https://git-lfs.github.com/spec/"))
        return std::error_code(1, filtered);
      return std::make_unique<OpenFile>(statusOf(*place, path), std::move(content));
    } catch (const InputError&) {
      const std::scoped_lock guard(lock_);
      failure = std::current_exception();
      return std::make_error_code(std::errc::io_error);
    }
  }

  // NOLINTNEXTLINE(readability-identifier-naming): LLVM's name.
  vfs::directory_iterator dir_begin(const llvm::Twine& path, std::error_code& error) override {
    if (!covers(path))
      return ProxyFileSystem::dir_begin(path, error);
    const llvm::ErrorOr<Place> place = resolve(path.str());
    error = place.getError();
    if (place && place->node != nullptr && place->node->kind != Node::Kind::Folder)
      error = std::make_error_code(std::errc::not_a_directory);
    if (error)
      return {};
    std::map<std::string, file_type> entries = list(*place, error);
    return {std::make_shared<Listing>(path.str(), std::move(entries))};
  }

#if LLVM_VERSION_MAJOR >= 19
  std::error_code getRealPath(const llvm::Twine& path, llvm::SmallVectorImpl<char>& real) override {
#else
  std::error_code getRealPath(const llvm::Twine& path,
                              llvm::SmallVectorImpl<char>& real) const override {
#endif
    if (!covers(path))
      return ProxyFileSystem::getRealPath(path, real);
    const llvm::ErrorOr<Place> place = resolve(path.str());
    if (place)
      real.assign(place->path.begin(), place->path.end());
    return place.getError();
  }

  /// For a path in which only the last part may be one.
  bool mayBeSymlink(const std::string& path) const {
    if (!covers(path))
      return disk_.mayBeSymlink(path);
    const Node* node = find(path);
    return node != nullptr ? node->kind == Node::Kind::Symlink : !targetOnDisk(path).empty();
  }

  /// The name of an object is the best stamp there is.
  std::optional<PathStatus> plainStatus(const std::string& path) const {
    if (!covers(path))
      return disk_.plainStatus(path);
    const llvm::ErrorOr<Place> place = resolve(path);
    if (!place || place->path != path)
      return std::nullopt;
    if (place->node == nullptr)
      return disk_.plainStatus(path);
    const bool isFile = place->node->kind == Node::Kind::File;
    return PathStatus{.kind = isFile ? PathKind::File : PathKind::Folder,
                      .identity = statusOf(*place, path).getUniqueID(),
                      .size = place->node->file.size,
                      .stamp = isFile ? llvm::xxHash64(place->node->file.object) : 0};
  }

  bool hasUnlistedNames(const std::string& folder) const {
    const auto node = nodes_.find(folder);
    const auto isUnlisted = [&](const std::string& name) {
      return nodes_.at(joinPath(folder, name)).kind == Node::Kind::Unlisted;
    };
    return (node != nodes_.end() && std::ranges::any_of(node->second.children, isUnlisted)) ||
           disk_.hasUnlistedNames(folder);
  }

  Node& nodeAt(const std::string& path) {
    const auto [node, isNew] = nodes_.try_emplace(path);
    Node& made = node->second;
    const bool isMounted = !mountOf(path).empty();
    changesDisk_ |= !isMounted;
    if (isNew && path != "/" && path != mountOf(path)) {
      Node& folder = nodeAt(std::string(parentOf(path)));
      folder.children.emplace(nameOf(path));
      made.hidesDisk = folder.hidesDisk;
    }
    return made;
  }

  /// Whatever was hidden on the way is a folder again.
  Node& visibleNodeAt(const std::string& path, Node::Kind kind) {
    Node& node = nodeAt(path);
    node.kind = kind;
    for (auto above = nodes_.find(std::string(parentOf(path)));
         above != nodes_.end() && above->first != "/";
         above = nodes_.find(std::string(parentOf(above->first))))
      if (above->second.kind == Node::Kind::Hidden)
        above->second.kind = Node::Kind::Folder;
    return node;
  }

  void hideDiskBelow(const std::string& folder) {
    Node& node = nodeAt(folder);
    node.hidesDisk = true;
    for (const std::string& name : node.children)
      hideDiskBelow(joinPath(folder, name));
  }

  void forget(const std::string& path) {
    const auto node = nodes_.extract(path);
    if (!node.empty())
      for (const std::string& name : node.mapped().children)
        forget(joinPath(path, name));
  }

  std::vector<std::string> mounts;
  std::exception_ptr failure; // Of the last file that git could not give.

private:
  bool covers(const llvm::Twine& path) const {
    return changesDisk_ || (!mounts.empty() && !mountOf(path.str()).empty());
  }

  std::string_view mountOf(std::string_view path) const {
    const auto found = std::ranges::find_if(
        mounts, [&](const std::string& mount) { return isUnder(path, mount); });
    return found != mounts.end() ? std::string_view(*found) : "";
  }

  /// Null where the disk decides.
  const Node* find(const std::string& path) const {
    const auto node = nodes_.find(path);
    return node == nodes_.end() || node->second.kind >= Node::Kind::Disk ? nullptr : &node->second;
  }

  /// Empty unless the disk has a symlink there.
  std::string targetOnDisk(const std::string& path) const {
    std::unique_lock guard(lock_);
    if (const auto known = diskLinks_.find(path); known != diskLinks_.end())
      return known->second;
    guard.unlock();
    std::string real = disk_.followLastLink(path);
    guard.lock();
    return diskLinks_[path] = real == path ? "" : std::move(real);
  }

  // A segment at a time, since a symlink on either side may lead into the other.
  llvm::ErrorOr<Place> resolve(const std::string& path, unsigned links = 0) const {
    if (links > mostSymlinks)
      return std::make_error_code(std::errc::too_many_symbolic_link_levels);
    const std::string_view mount = mountOf(path);
    Place place{mount.empty() ? "/" : std::string(mount)};
    place.node = find(place.path);
    llvm::StringRef rest = llvm::StringRef(path).drop_front(mount.size());
    while (!rest.empty()) {
      const auto [name, after] = rest.split('/');
      rest = after;
      if (name.empty())
        continue;
      if (place.node != nullptr && place.node->kind != Node::Kind::Folder)
        return std::make_error_code(std::errc::not_a_directory);
      if (name == ".")
        continue;
      const bool hidesDisk = place.node != nullptr && place.node->hidesDisk && name != "..";
      place.path = name == ".." ? std::string(parentOf(place.path)) : joinPath(place.path, name);
      place.node = find(place.path);
      if (place.node != nullptr ? place.node->kind == Node::Kind::Hidden
                                : hidesDisk && !nodes_.contains(place.path))
        return std::make_error_code(std::errc::no_such_file_or_directory);
      if (const std::string target = targetOf(place); !target.empty())
        return resolve(joinPath(parentOf(place.path), target) + "/" + rest.str(), links + 1);
    }
    return place;
  }

  std::string targetOf(const Place& place) const {
    if (place.node == nullptr)
      return targetOnDisk(place.path);
    const Node& node = *place.node;
    if (node.kind != Node::Kind::Symlink || !node.target.empty())
      return node.target;
    try {
      return node.file.repository->read(node.file).str();
    } catch (const InputError&) {
      return place.path; // A loop, which unlike an absent file is reported.
    }
  }

  std::map<std::string, file_type> list(const Place& place, std::error_code& error) {
    std::map<std::string, file_type> entries;
    if (place.node == nullptr || (!place.node->hidesDisk && disk_.isFolder(place.path)))
      for (vfs::directory_iterator each = ProxyFileSystem::dir_begin(place.path, error);
           !error && each != vfs::directory_iterator(); each.increment(error))
        entries.emplace(nameOf(each->path()), each->type());
    const auto node = nodes_.find(place.path);
    if (node == nodes_.end())
      return entries;
    for (const std::string& name : node->second.children) {
      const Node& child = nodes_.at(joinPath(place.path, name));
      if (child.kind == Node::Kind::Hidden || child.kind == Node::Kind::Unlisted)
        entries.erase(name);
      else if (child.kind == Node::Kind::Disk)
        entries.try_emplace(name, file_type::type_unknown);
      else
        entries[name] = typeOf(child);
    }
    return entries;
  }

  SourceTree disk_;
  std::unordered_map<std::string, Node> nodes_;
  bool changesDisk_ = false;
  mutable std::mutex lock_;
  mutable std::unordered_map<std::string, std::string> diskLinks_;
};

GitOverlay::GitOverlay(const SourceTree& disk) : GitOverlay(disk, new Files(disk)) {}

GitOverlay::GitOverlay(const SourceTree& disk, Files* files)
    : files_(files), tree_(disk.through(SourceTree::FileSystem(files),
                                        {std::bind_front(&Files::mayBeSymlink, files),
                                         std::bind_front(&Files::plainStatus, files),
                                         std::bind_front(&Files::hasUnlistedNames, files)})) {}

void GitOverlay::requireWhatWasRead() const {
  if (files_->failure)
    std::rethrow_exception(files_->failure);
}

void GitOverlay::add(const GitFile& file) {
  const Node::Kind kind = file.kind == GitKind::File      ? Node::Kind::File
                          : file.kind == GitKind::Symlink ? Node::Kind::Symlink
                                                          : Node::Kind::Folder;
  files_->visibleNodeAt(file.path, kind).file = file;
}

void GitOverlay::addSymlink(const std::string& path, const std::string& target) {
  files_->visibleNodeAt(path, Node::Kind::Symlink).target = target;
}

void GitOverlay::hide(const std::string& path) {
  files_->nodeAt(path).kind = Node::Kind::Hidden;
  files_->hideDiskBelow(path);
}

void GitOverlay::unlist(const std::string& path) {
  files_->nodeAt(path).kind = Node::Kind::Unlisted;
}

void GitOverlay::hideDiskBelow(const std::string& folder) {
  files_->hideDiskBelow(folder);
}

void GitOverlay::reveal(const std::string& path) {
  files_->forget(path);
  files_->visibleNodeAt(path, Node::Kind::Disk).hidesDisk = false;
}

void GitOverlay::mount(const std::string& path, const std::vector<GitFile>& files) {
  files_->mounts.push_back(path);
  files_->nodeAt(path).hidesDisk = true;
  for (const GitFile& file : files)
    add(file);
}

} // namespace incmap::inline git
