// llvm::writeToOutput would replace a symlink, reset the permissions, skip the sync, and fail in a
// folder whose name has a `%`.
#include "support/OutputFile.h"

#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/raw_ostream.h>

#include <cerrno>
#include <unistd.h>

namespace incmap {
namespace {

namespace fs = llvm::sys::fs;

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

/// TempFile removes itself on a signal.
std::error_code replace(const std::string& target, std::string_view folder,
                        std::string_view content, Durability durability) {
  llvm::Expected<fs::TempFile> temporary =
      fs::TempFile::create(joinPath(folder, ".incmap-%%%%%%%%.tmp"));
  if (!temporary)
    return llvm::errorToErrorCode(temporary.takeError());
  if (const llvm::ErrorOr<fs::perms> old = fs::getPermissions(target))
    std::ignore = fs::setPermissions(temporary->FD, *old & fs::all_all);
  std::error_code error = writeAll(temporary->FD, content);
  if (!error && durability == Durability::Synced && ::fsync(temporary->FD) != 0)
    error.assign(errno, std::generic_category());
  if (!error)
    error = fs::rename(temporary->TmpName, target);
  llvm::consumeError(error ? temporary->discard() : temporary->keep());
  return error;
}

std::error_code replace(const std::string& path, std::string_view content, Durability durability) {
  llvm::SmallString<256> real;
  const std::string target = fs::real_path(path, real) ? path : real.str().str();
  const std::string_view folder = parentOf(target);
  if (!contains(folder, "%"))
    return replace(target, folder, content, durability);
  // TempFile reads each `%` as a place for a random digit, so the folder gets another name.
  int descriptor = -1;
  if (const std::error_code error = fs::openFileForRead(folder, descriptor))
    return error;
  const std::error_code error =
      replace(target, fmt::format("/proc/self/fd/{}", descriptor), content, durability);
  ::close(descriptor);
  return error;
}

} // namespace

bool isStream(const std::string& path) {
  bool isOther = false;
  return isOneOf(path, {"/dev/stdout", "/dev/stderr"}) || isUnder(path, "/dev/fd") ||
         isUnder(path, "/proc/self/fd") || (!fs::is_other(path, isOther) && isOther);
}

void writeAtomically(const std::string& path, std::string_view content, const std::string& name,
                     Durability durability) {
  // Renaming would replace a stream, or the log that it leads to.
  if (const std::error_code error =
          isStream(path) ? appendTo(path, content) : replace(path, content, durability))
    fail(name.empty() ? path : name,
         "cannot write: {}; check the folder, its permissions and the free space", error.message());
}

} // namespace incmap
