#include "support/Files.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>

#include <algorithm>
#include <cerrno>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace incmap {
namespace {

std::string lastError() {
  return std::generic_category().message(errno);
}

class Descriptor {
public:
  Descriptor(const std::string& path, int flags)
      : number(::open(path.c_str(), flags | O_CLOEXEC)) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0)
      ::close(number);
  }

  const int number;
};

bool writeAll(int descriptor, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(descriptor, content.data(), content.size());
    if (written < 0 && errno != EINTR)
      return false;
    content.remove_prefix(written < 0 ? 0 : static_cast<size_t>(written));
  }
  return true;
}

[[noreturn]] void failToWrite(const std::string& path, const std::string& cause) {
  fail(path, "cannot write: {}; check the folder, its permissions and the free space", cause);
}

} // namespace

PathKind kindOf(const std::string& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0)
    return errno == ELOOP ? PathKind::Loop : PathKind::Absent;
  if (S_ISREG(status.st_mode))
    return PathKind::File;
  return S_ISDIR(status.st_mode) ? PathKind::Folder : PathKind::Special;
}

std::string readBytes(const std::string& path, size_t limit) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0)
    fail(path, "cannot read: {}; check the path", lastError());
  if (!S_ISREG(status.st_mode))
    fail(path, "is {}, not a regular file; name a file",
         S_ISDIR(status.st_mode) ? "a folder" : "a pipe or a device");
  const auto size = static_cast<size_t>(status.st_size);
  if (size > limit)
    fail(path,
         "is {} MiB, over the limit of {} MiB for such a file; check that it is the right one",
         (size + limits::mebibyte - 1) / limits::mebibyte, limit / limits::mebibyte);

  const Descriptor file(path, O_RDONLY | O_NONBLOCK);
  if (file.number < 0)
    fail(path, "cannot read: {}; check its permissions", lastError());
  std::string bytes(size, '\0');
  size_t filled = 0;
  while (filled < size) {
    const ssize_t count = ::read(file.number, bytes.data() + filled, size - filled);
    if (count == 0)
      break;
    if (count < 0 && errno != EINTR)
      fail(path, "cannot read: {}", lastError());
    filled += count < 0 ? 0 : static_cast<size_t>(count);
  }
  bytes.resize(filled);
  return bytes;
}

std::string readText(const std::string& path, size_t limit) {
  return decodeText(readBytes(path, limit));
}

bool isStream(const std::string& path) {
  return isOneOf(path, {"/dev/stdout", "/dev/stderr"}) || isUnder(path, "/dev/fd") ||
         isUnder(path, "/proc/self/fd") || kindOf(path) == PathKind::Special;
}

void writeAtomically(const std::string& path, std::string_view content) {
  if (isStream(path)) { // Renaming would replace it, or the log that it leads to.
    const Descriptor stream(path, O_WRONLY | O_APPEND);
    if (stream.number < 0 || !writeAll(stream.number, content))
      failToWrite(path, lastError());
    return;
  }
  const std::string target = realPath(path).value_or(path);
  // TempFile removes itself on a signal. It reads `%` as a place for a random digit.
  std::string folder(parentOf(target));
  std::optional<Descriptor> handle;
  if (contains(folder, "%"))
    folder = fmt::format("/proc/self/fd/{}", handle.emplace(folder, O_DIRECTORY).number);
  auto temporary = llvm::sys::fs::TempFile::create(joinPath(folder, ".incmap-%%%%%%%%.tmp"));
  if (!temporary)
    failToWrite(path, llvm::toString(temporary.takeError()));
  if (struct stat old{}; ::stat(target.c_str(), &old) == 0)
    ::fchmod(temporary->FD, old.st_mode & 0777);
  if (!writeAll(temporary->FD, content) || ::fsync(temporary->FD) != 0 ||
      ::rename(temporary->TmpName.c_str(), target.c_str()) != 0) {
    const std::string cause = lastError();
    llvm::consumeError(temporary->discard());
    failToWrite(path, cause);
  }
  llvm::consumeError(temporary->keep());
}

std::vector<FolderEntry> listFolder(const std::string& folder) {
  std::vector<FolderEntry> entries;
  // Not std::filesystem, which builds and splits a path for every entry.
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(folder.c_str()), ::closedir);
  // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread has this stream.
  while (const dirent* found = stream ? ::readdir(stream.get()) : nullptr) {
    FolderEntry entry{found->d_name, PathKind::File, found->d_type == DT_LNK};
    if (entry.name == "." || entry.name == "..")
      continue;
    if (found->d_type == DT_UNKNOWN)
      entry.isSymlink = llvm::sys::fs::is_symlink_file(joinPath(folder, entry.name));
    if (found->d_type != DT_REG)
      entry.kind = kindOf(joinPath(folder, entry.name));
    entries.push_back(std::move(entry));
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

std::vector<std::string> listTree(const std::string& root,
                                  const std::function<bool(const std::string&)>& enter) {
  std::vector<std::string> files;
  std::vector<std::string> folders{""};
  while (!folders.empty()) {
    const std::string folder = std::move(folders.back());
    folders.pop_back();
    for (const FolderEntry& entry : listFolder(joinPath(root, folder))) {
      std::string path = joinPath(folder, entry.name);
      if (entry.isSymlink)
        continue;
      if (entry.kind == PathKind::File)
        files.push_back(std::move(path));
      else if (entry.kind == PathKind::Folder && entry.name[0] != '.' && (!enter || enter(path)))
        folders.push_back(std::move(path));
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<std::string> listSources(const std::string& root) {
  std::vector<std::string> files = listTree(root, [](const std::string& folder) {
    return !isOneOf(nameOf(folder), {"CMakeFiles", "meson-private", "node_modules"});
  });
  std::erase_if(files, [](const std::string& file) { return !isCFamilyFile(file); });
  return files;
}

} // namespace incmap
