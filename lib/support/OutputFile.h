// OutputFile.h - Writes a whole file to disk without ever leaving half of one.
#pragma once

#include <string>
#include <string_view>

namespace incmap {

/// A pipe, a device or an open descriptor, as opposed to a file that can be replaced.
bool isStream(const std::string& path);

/// Whether the content is on the disk before it gets its name.
enum class Durability : bool { None, Synced };

/// Readers see the old content or the new, even after a full disk or an interrupt. The file keeps
/// its permissions, and a symlink to it stays one. Errors call the file `name`, if that is given.
void writeAtomically(const std::string& path, std::string_view content,
                     const std::string& name = "", Durability durability = Durability::Synced);

} // namespace incmap
