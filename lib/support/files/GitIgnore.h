// GitIgnore.h - Matches a path against the text of one .gitignore.
#pragma once

#include <optional>
#include <string_view>

namespace incmap {

/// Returns what the last line that matches says, or nothing if no line does. `path` starts at the
/// folder of the .gitignore. The caller asks about each folder on the path too.
std::optional<bool> gitIgnores(std::string_view lines, std::string_view path, bool isFolder);

} // namespace incmap
