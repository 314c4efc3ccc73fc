#include "report/SourceLines.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline report {

std::string SourceLines::at(const std::string& file, unsigned line) {
  constexpr size_t longest = 200;
  if (line == 0)
    return "";
  if (file != file_) {
    file_ = file;
    try {
      text_ = replaceAll(tree_.readText(joinPath(root_, file), limits::sourceBytes), "\r\n", "\n");
      std::ranges::replace(text_, '\r', '\n'); // Clang counts a lone CR as a line end too.
    } catch (const InputError&) {
      text_.clear();
    }
  }
  std::string_view rest = text_;
  for (unsigned skipped = 1; skipped < line && !rest.empty(); ++skipped)
    rest.remove_prefix(std::min(rest.find('\n'), rest.size() - 1) + 1);
  return shortened(trimmed(rest.substr(0, rest.find('\n'))), longest);
}

} // namespace incmap::inline report
