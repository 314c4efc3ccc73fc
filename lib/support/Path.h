// Path.h - Paths as text with forward slashes. Nothing here looks at a file; SourceTree.h does.
#pragma once

#include <string>
#include <string_view>

namespace incmap {

bool isAbsolute(std::string_view path);
/// `path` itself if it is absolute.
std::string joinPath(std::string_view folder, std::string_view path);
/// The root is its own parent.
std::string_view parentOf(std::string_view path);
std::string_view nameOf(std::string_view path);
/// Without the dot; empty if there is none.
std::string_view extensionOf(std::string_view path);
std::string_view stemOf(std::string_view path);
/// The name up to its first dot, which config.h and config.h.in share.
std::string_view baseNameOf(std::string_view path);
/// Of a program that a command names, on any system: no folder and no .exe, in lower case.
std::string programName(std::string_view program);
/// Removes `.` and `..` as text, which is wrong across a symlink.
std::string withoutDots(std::string_view path);

/// True for the folder itself too.
bool isUnder(std::string_view path, std::string_view folder);
/// Whether `tail` is the last whole segments of `path`.
bool endsWithPath(std::string_view path, std::string_view tail);
/// Relative if the path is under the root, else unchanged.
std::string shortenPath(std::string_view path, std::string_view root);
/// Climbs with `..` where needed. Both paths are absolute.
std::string relativePath(std::string_view path, std::string_view folder);

bool isCFamilySource(std::string_view path);
bool isCFamilyFile(std::string_view path);
/// Whether the name is that of prose, a picture or another thing that no build reads.
bool isDocumentOrMedia(std::string_view path);
/// Whether a preprocessor might read such a file. A script or a document may quote an include.
bool mayHoldIncludes(std::string_view path);

} // namespace incmap
