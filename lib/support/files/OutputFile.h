// OutputFile.h - Writes a whole file to disk without ever leaving half of one.
#pragma once

#include <string>
#include <string_view>
#include <system_error>

namespace incmap {

/// A pipe, a device or an open descriptor, as opposed to a file that can be replaced.
bool isStream(const std::string& path);

/// Whether the content is on the disk before it gets its name.
enum class Durability : bool { None, Synced };

/// Puts a regular file in the place of whatever has that name, be it a symlink or a FIFO. Readers
/// see the old content or the new, even after a full disk or an interrupt. The temporary files that
/// killed runs left in that folder are removed.
std::error_code replaceFile(const std::string& path, std::string_view content,
                            Durability durability);

/// For a file that the user names: a symlink to it stays one, and a stream is appended to. Throws
/// InputError, which calls the file `name` if that is given.
void writeAtomically(const std::string& path, std::string_view content,
                     const std::string& name = "");

} // namespace incmap
