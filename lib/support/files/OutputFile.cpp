// llvm::writeToOutput would replace a symlink, reset the permissions, skip the sync, and fail in a
// folder whose name has a `%`.
#include "support/files/OutputFile.h"

#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Signals.h>
#include <llvm/Support/raw_ostream.h>

#include <cerrno>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace incmap {
namespace {

namespace fs = llvm::sys::fs;

constexpr std::string_view temporaryPattern = ".incmap-%%%%%%%%.tmp";

std::error_code writeAll(int descriptor, std::string_view content) {
  llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  stream << content;
  const std::error_code error = stream.error();
  stream.clear_error(); // Or its destructor would end the process.
  return error;
}

std::error_code appendTo(const std::string& path, std::string_view content) {
  int descriptor = -1;
  if (const std::error_code error =
          fs::openFileForWrite(path, descriptor, fs::CD_OpenExisting, fs::OF_Append))
    return error;
  const std::error_code error = writeAll(descriptor, content);
  ::close(descriptor);
  return error;
}

std::error_code lastError() {
  return {errno, std::generic_category()};
}

bool isTemporary(std::string_view name) {
  return name.size() == temporaryPattern.size() && name.starts_with(".incmap-") &&
         name.ends_with(".tmp");
}

/// A live writer holds the lock of its temporary file, and the system drops that of a dead one.
void removeAbandoned(std::string_view folder) {
  std::error_code error;
  for (fs::directory_iterator each(folder, error, /*follow_symlinks=*/false);
       !error && each != fs::directory_iterator(); each.increment(error)) {
    if (!isTemporary(nameOf(each->path())))
      continue;
    const int file = ::open(each->path().c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
      continue;
    if (::flock(file, LOCK_EX | LOCK_NB) == 0)
      ::unlink(each->path().c_str());
    ::close(file);
  }
}

/// Sets `path`, and returns the locked file, or -1.
int createTemporary(std::string_view folder, std::string& path) {
  for (;;) {
    llvm::SmallString<32> name;
    fs::createUniquePath(temporaryPattern, name, /*MakeAbsolute=*/false);
    path = joinPath(folder, name.str());
    const int file = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (file < 0)
      return file;
    ::flock(file, LOCK_EX);
    if (fs::exists(path))
      return file;
    ::close(file); // Another run took it for abandoned before it was locked.
  }
}

} // namespace

bool isStream(const std::string& path) {
  bool isOther = false;
  return isOneOf(path, {"/dev/stdout", "/dev/stderr"}) || isUnder(path, "/dev/fd") ||
         isUnder(path, "/proc/self/fd") || (!fs::is_other(path, isOther) && isOther);
}

std::error_code replaceFile(const std::string& path, std::string_view content,
                            Durability durability) {
  removeAbandoned(parentOf(path));
  std::string temporary;
  const int file = createTemporary(parentOf(path), temporary);
  if (file < 0)
    return lastError();
  llvm::sys::RemoveFileOnSignal(temporary);
  if (fs::file_status old; !fs::status(path, old, /*follow=*/false) && fs::is_regular_file(old))
    std::ignore = fs::setPermissions(file, old.permissions() & fs::all_all);
  std::error_code error = writeAll(file, content);
  if (!error && durability == Durability::Synced && ::fsync(file) != 0)
    error = lastError();
  if (!error)
    error = fs::rename(temporary, path);
  if (error)
    ::unlink(temporary.c_str());
  llvm::sys::DontRemoveFileOnSignal(temporary);
  ::close(file);
  return error;
}

void writeAtomically(const std::string& path, std::string_view content, const std::string& name) {
  llvm::SmallString<256> real;
  // Renaming would replace a stream, or the log that it leads to.
  if (const std::error_code error =
          isStream(path) ? appendTo(path, content)
                         : replaceFile(fs::real_path(path, real) ? path : real.str().str(), content,
                                       Durability::Synced))
    fail(name.empty() ? path : name,
         "cannot write: {}; check the folder, its permissions and the free space", error.message());
}

} // namespace incmap
