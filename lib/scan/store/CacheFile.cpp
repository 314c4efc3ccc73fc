#include "scan/store/CacheFile.h"

#include "source/ClangInvocation.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/files/OutputFile.h"
#include "support/files/SourceTree.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Object/BuildID.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <fcntl.h>
#include <sys/stat.h>

namespace incmap::inline scan {
namespace {

/// The linker's hash of the program, or else our own, which takes a tenth of a warm check.
uint64_t hashOfProgram() {
  static int anchor = 0;
  auto program =
      llvm::object::ObjectFile::createObjectFile(llvm::sys::fs::getMainExecutable("", &anchor));
  if (!program) {
    llvm::consumeError(program.takeError());
    return 0;
  }
  const llvm::object::BuildIDRef id = llvm::object::getBuildID(program->getBinary());
  return id.empty() ? llvm::xxHash64(program->getBinary()->getData()) : llvm::xxHash64(id);
}

/// Differs for any other build of incmap or of Clang, so the layout needs no version of its own.
std::string checksumLineOf(std::string_view content) {
  static const uint64_t program = llvm::xxHash64(clangVersion()) ^ hashOfProgram();
  return fmt::format("incmap cache {:016x} {:016x}\n", program, llvm::xxHash64(content));
}

constexpr std::string_view cacheFilePrefix = "llvmcache-incmap-";

/// Keeps the files that were used last. llvm::pruneCache would write a file of its own, through any
/// symlink or FIFO of that name.
void prune(const std::string& folder) {
  namespace fs = llvm::sys::fs;
  std::vector<std::tuple<llvm::sys::TimePoint<>, uint64_t, std::string>> files;
  std::error_code error;
  for (fs::directory_iterator each(folder, error, /*follow_symlinks=*/false);
       !error && each != fs::directory_iterator(); each.increment(error))
    if (const auto status = each->status();
        status && nameOf(each->path()).starts_with(cacheFilePrefix))
      files.emplace_back(status->getLastModificationTime(), status->getSize(), each->path());
  std::ranges::sort(files, std::greater());
  const auto oldest = std::chrono::system_clock::now() - std::chrono::days(30);
  for (uint64_t bytes = 0; const auto& [used, size, path] : files) {
    bytes += size;
    if (bytes > limits::cacheBytes || used < oldest)
      std::ignore = fs::remove(path);
  }
}

} // namespace

CacheFile::CacheFile(std::string folder, const std::string& name)
    : folder_(std::move(folder)),
      path_(fmt::format("{}/{}{:016x}", folder_, cacheFilePrefix, llvm::xxHash64(name))) {}

std::string_view CacheFile::read() {
  try {
    bytes_ = SourceTree::onDisk().readBytes(path_, limits::cacheBytes);
  } catch (const InputError&) {
    return {};
  }
  const std::string_view content = bytes_.view().substr(bytes_.view().find('\n') + 1);
  if (!bytes_.view().starts_with(checksumLineOf(content)))
    return {};
  ::utimensat(AT_FDCWD, path_.c_str(), nullptr, AT_SYMLINK_NOFOLLOW); // Pruning goes by last use.
  return content;
}

std::string CacheFile::write(std::string_view content) const {
  std::error_code error = llvm::sys::fs::create_directories(folder_);
  if (!error) // A crash may leave it cut short, which its checksum shows.
    error = replaceFile(path_, checksumLineOf(content).append(content), Durability::None);
  if (error)
    return fmt::format("the cache in {} was not written ({}); choose another with --cache-dir",
                       folder_, error.message());
  prune(folder_);
  return "";
}

std::string defaultCacheFolder() {
  llvm::SmallString<128> folder;
  return llvm::sys::path::cache_directory(folder) ? joinPath(folder.str(), "incmap") : "";
}

} // namespace incmap::inline scan
