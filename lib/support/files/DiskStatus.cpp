#include "support/files/DiskStatus.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

#include <array>
#include <cerrno>
#include <ctime>
#include <linux/magic.h>
#include <map>
#include <sys/stat.h>
#include <sys/statfs.h>

namespace incmap {
namespace {

/// Not tmpfs, where a write through a shared mapping moves no time.
bool keepsChangeTimes(const std::string& path, const struct stat& file) {
  constexpr uint32_t xfs = 0x58465342; // Old kernels' headers lack it.
  constexpr uint32_t zfs = 0x2fc12fc1;
  constexpr auto trusted = std::to_array<uint32_t>(
      {EXT4_SUPER_MAGIC, BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, xfs, zfs});
  thread_local std::map<dev_t, uint32_t> types;
  const auto [type, isNew] = types.try_emplace(file.st_dev);
  if (struct statfs system{}; isNew && ::statfs(path.c_str(), &system) == 0)
    type->second = static_cast<uint32_t>(system.f_type);
  // An overlay shows the times of its lower layer, and an image fixes those to whole seconds.
  return llvm::is_contained(trusted, type->second) &&
         (type->second != OVERLAYFS_SUPER_MAGIC || file.st_ctim.tv_nsec != 0);
}

/// `now` is from before the file was asked about.
uint64_t stampOf(const std::string& path, const struct stat& file, time_t now) {
  constexpr time_t settlingSeconds = 2; // Some file systems count in whole seconds.
  if (file.st_ctim.tv_sec + settlingSeconds > now || !keepsChangeTimes(path, file))
    return 0;
  const auto facts = std::to_array<int64_t>(
      {static_cast<int64_t>(file.st_dev), static_cast<int64_t>(file.st_ino), file.st_size,
       file.st_mtim.tv_sec, file.st_mtim.tv_nsec, file.st_ctim.tv_sec, file.st_ctim.tv_nsec});
  return llvm::xxHash64(llvm::StringRef(reinterpret_cast<const char*>(facts.data()), sizeof facts));
}

} // namespace

std::optional<PathStatus> plainStatusOnDisk(Clock clock, const std::string& path) {
  const time_t now = clock(nullptr);
  struct stat found{};
  if (::lstat(path.c_str(), &found) != 0) {
    if (errno != ENOENT)
      return std::nullopt;
    return PathStatus{.error = std::make_error_code(std::errc::no_such_file_or_directory)};
  }
  const bool isFile = S_ISREG(found.st_mode);
  if (!isFile && !S_ISDIR(found.st_mode))
    return std::nullopt;
  return PathStatus{.kind = isFile ? PathKind::File : PathKind::Folder,
                    .identity = {found.st_dev, found.st_ino},
                    .size = static_cast<uint64_t>(found.st_size),
                    .stamp = isFile ? stampOf(path, found, now) : 0};
}

} // namespace incmap
