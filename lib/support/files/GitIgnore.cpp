#include "support/files/GitIgnore.h"

#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringRef.h>

namespace incmap {

std::optional<bool> gitIgnores(std::string_view lines, std::string_view path, bool isFolder) {
  std::optional<bool> ignored;
  for (const std::string_view line : split(lines, '\n')) {
    llvm::StringRef pattern = trimmed(line);
    if (pattern.empty() || pattern.front() == '#')
      continue;
    const bool restores = pattern.consume_front("!");
    if (pattern.consume_back("/") && !isFolder)
      continue;
    const bool isAnchored = pattern.consume_front("/") || pattern.contains('/');
    // Unlike ours, git's patterns do not reach below the folder that they name.
    const bool matches = isAnchored
                             ? matchesPath(pattern, path) && !isUnder(parentOf(path), pattern)
                             : matchesSegment(pattern, nameOf(path));
    if (matches)
      ignored = !restores;
  }
  return ignored;
}

} // namespace incmap
