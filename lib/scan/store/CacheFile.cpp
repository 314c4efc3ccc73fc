#include "scan/store/CacheFile.h"

#include "source/ClangInvocation.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/OutputFile.h"
#include "support/Path.h"
#include "support/SourceTree.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

#include <fcntl.h>
#include <sys/stat.h>

namespace incmap {
namespace {

/// Differs for any other build of incmap or of Clang, so the layout needs no version of its own.
std::string checksumLineOf(std::string_view content) {
  static const uint64_t program = [] {
    static int anchor = 0;
    const auto binary = llvm::MemoryBuffer::getFile(llvm::sys::fs::getMainExecutable("", &anchor));
    return llvm::xxHash64(clangVersion()) ^ (binary ? llvm::xxHash64((*binary)->getBuffer()) : 0);
  }();
  return fmt::format("incmap cache {:016x} {:016x}\n", program, llvm::xxHash64(content));
}

} // namespace

CacheFile::CacheFile(std::string folder, const std::string& name)
    : folder_(std::move(folder)),
      // pruneCache touches only files with this prefix.
      path_(fmt::format("{}/llvmcache-incmap-{:016x}", folder_, llvm::xxHash64(name))) {}

std::string_view CacheFile::read() {
  try {
    bytes_ = SourceTree::onDisk().readBytes(path_, limits::cacheBytes);
  } catch (const InputError&) {
    return {};
  }
  const std::string_view content = bytes_.view().substr(bytes_.view().find('\n') + 1);
  if (!bytes_.view().starts_with(checksumLineOf(content)))
    return {};
  ::utimensat(AT_FDCWD, path_.c_str(), nullptr, 0); // Pruning goes by last use.
  return content;
}

std::string CacheFile::write(std::string_view content) const {
  try {
    if (const std::error_code error = llvm::sys::fs::create_directories(folder_))
      fail(folder_, "{}", error.message());
    // A crash may leave it cut short, which its checksum shows.
    writeAtomically(path_, checksumLineOf(content).append(content), "", Durability::None);
  } catch (const InputError& error) {
    return fmt::format("the cache in {} was not written ({}); choose another with --cache-dir",
                       folder_, error.what());
  }
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.Expiration = std::chrono::hours(30 * 24);
  policy.MaxSizeBytes = limits::cacheBytes;
  llvm::pruneCache(folder_, policy);
  return "";
}

std::string defaultCacheFolder() {
  llvm::SmallString<128> folder;
  return llvm::sys::path::cache_directory(folder) ? joinPath(folder.str(), "incmap") : "";
}

} // namespace incmap
