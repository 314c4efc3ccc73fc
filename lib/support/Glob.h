// Glob.h - The two kinds of pattern: for paths in the configuration, and for plain names.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace incmap {

/// `*` stays within a folder and `**` crosses folders. A pattern without wildcards also matches
/// everything below the folder it names.
bool matchesPath(std::string_view pattern, std::string_view path);
/// The last pattern that matches decides, and one that starts with `!` says no. If none matches,
/// the answer is `otherwise`.
bool matchesAnyPath(const std::vector<std::string>& patterns, std::string_view path,
                    bool otherwise = false);
/// Whether they match every file that is or could be in or below the folder.
bool matchesAllIn(const std::vector<std::string>& patterns, std::string_view folder);
inline bool isExclusion(std::string_view pattern) {
  return pattern.starts_with('!');
}
/// One segment of a path pattern. A name such as `a[old]` also matches itself.
bool matchesSegment(std::string_view pattern, std::string_view name);
/// Whether the path pattern could match a file in or below the folder, whatever that holds.
bool mayMatchBelow(std::string_view pattern, std::string_view folder);

/// Shell wildcards, where `*` matches slashes too.
bool matchesName(const std::string& pattern, const std::string& name, bool ignoreCase = false);
bool matchesAnyName(const std::vector<std::string>& patterns, const std::string& name);

/// The pattern's text before its first wildcard.
std::string_view literalPrefix(std::string_view pattern);

/// Whether it is `folder/**`, and so matches all that starts with its literal prefix.
bool takesWholeFolder(std::string_view pattern);

} // namespace incmap
