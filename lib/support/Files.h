// Files.h - Reading and writing whole files without hanging, overflowing or half-finishing.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace incmap {

enum class PathKind : uint8_t { Absent, File, Folder, Special, Loop };

/// Follows symlinks.
PathKind kindOf(const std::string& path);
inline bool isFile(const std::string& path) {
  return kindOf(path) == PathKind::File;
}
inline bool isFolder(const std::string& path) {
  return kindOf(path) == PathKind::Folder;
}

/// Throws InputError unless the path is a readable regular file within the limit.
std::string readBytes(const std::string& path, size_t limit);
std::string readText(const std::string& path, size_t limit);

/// A pipe, a device or an open descriptor, as opposed to a file that can be replaced.
bool isStream(const std::string& path);
/// Readers see the old content or the new, even after a full disk or an interrupt.
void writeAtomically(const std::string& path, std::string_view content);

struct FolderEntry {
  std::string name;
  PathKind kind = PathKind::Absent; // Of the target, for a symlink.
  bool isSymlink = false;
};

/// Sorted by name; empty if the folder cannot be read.
std::vector<FolderEntry> listFolder(const std::string& folder);

/// Paths below `root`, relative to it. Follows no symlink, and passes over hidden folders and
/// those that `enter` declines.
std::vector<std::string> listTree(const std::string& root,
                                  const std::function<bool(const std::string&)>& enter = {});

/// The C and C++ files of a checkout, without what CMake and Meson write for their own use.
std::vector<std::string> listSources(const std::string& root);

} // namespace incmap
