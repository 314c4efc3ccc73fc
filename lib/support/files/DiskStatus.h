// DiskStatus.h - What one system call tells of a name on the real disk.
#pragma once

#include "support/files/SourceTree.h"

namespace incmap {

/// Follows no symlink in the last part. Empty unless that is a regular file, a folder or nothing.
///
/// A file's stamp stands for its inode, its size and both its times. The kernel alone sets the
/// time of the last change, so no edit can keep the stamp, however it treats the other time. There
/// is no stamp on a file system that may not keep that time, nor for a file that changed so lately
/// that another edit could fall into the same tick of the clock.
std::optional<PathStatus> plainStatusOnDisk(Clock clock, const std::string& path);

} // namespace incmap
