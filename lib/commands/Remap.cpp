#include "commands/Remap.h"

#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

namespace incmap::inline commands {

bool isWindowsPath(std::string_view path) {
  return (path.size() > 1 && llvm::isAlpha(path[0]) && path[1] == ':') || path.starts_with("\\\\");
}

std::string remapped(std::string text, const CommandEdits& edits) {
  for (const auto& [from, to] : edits.remaps) {
    const bool fromWindows = isWindowsPath(from);
    const std::string subject = fromWindows ? replaceAll(text, "\\", "/") : text;
    const size_t at = fromWindows
                          ? llvm::StringRef(subject).find_insensitive(replaceAll(from, "\\", "/"))
                          : subject.find(from);
    if (at == std::string::npos)
      continue;
    const std::string_view before = std::string_view(subject).substr(0, at);
    const std::string_view after = std::string_view(subject).substr(at + from.size());
    const bool startsPath = before.empty() ||
                            isOneOf(before, {"@", "/I", "/FI", "/external:I", "/imsvc"}) ||
                            ((before.starts_with('-') || before.starts_with("/clang:")) &&
                             !contains(before.substr(1), "/"));
    if (startsPath && (after.empty() || after[0] == '/' || after[0] == '"'))
      return std::string(before).append(to).append(after);
  }
  return text;
}

std::string locate(const std::string& folder, const std::string& written, bool fromWindows,
                   const CommandEdits& edits) {
  std::string path = remapped(written, edits);
  const bool isElsewhere = isWindowsPath(path);
  if (fromWindows || isWindowsPath(written))
    std::ranges::replace(path, '\\', '/');
  return isElsewhere ? path : joinPath(folder, path);
}

} // namespace incmap::inline commands
