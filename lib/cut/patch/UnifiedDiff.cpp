#include "cut/patch/UnifiedDiff.h"

#include "support/Text.h"

namespace incmap::inline cut {
namespace {

/// As git writes it: a tab ends a name that has spaces, and odder ones are quoted.
std::string nameInDiff(const std::string& name) {
  std::string escaped;
  for (const char c : name) {
    if (c == '"' || c == '\\' || static_cast<unsigned char>(c) < ' ')
      escaped += fmt::format("\\{:03o}", c);
    else
      escaped += c;
  }
  if (escaped != name || name.ends_with(' '))
    return '"' + escaped + '"';
  return contains(name, " ") ? name + '\t' : name;
}

} // namespace

std::string unifiedDiff(const std::string& path, const std::vector<DiffLine>& lines) {
  constexpr size_t context = 3;
  std::vector<bool> shown(lines.size());
  for (size_t index = 0; index < lines.size(); ++index)
    for (size_t near = index - std::min(index, context);
         lines[index].sign != ' ' && near < std::min(lines.size(), index + context + 1); ++near)
      shown[near] = true;

  std::string diff =
      fmt::format("--- {}\n+++ {}\n", nameInDiff("a/" + path), nameInDiff("b/" + path));
  size_t oldLines = 0; // Before the hunk.
  size_t newLines = 0;
  for (size_t index = 0; index < lines.size();) {
    std::string hunk;
    size_t oldCount = 0;
    size_t newCount = 0;
    for (const bool isShown = shown[index]; index < lines.size() && shown[index] == isShown;
         ++index) {
      const DiffLine& line = lines[index];
      oldCount += line.sign != '+' ? 1U : 0U;
      newCount += line.sign != '-' ? 1U : 0U;
      if (isShown)
        hunk += line.sign + line.text +
                (line.text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
    }
    if (!hunk.empty())
      diff += fmt::format("@@ -{},{} +{},{} @@\n{}", oldLines + (oldCount > 0 ? 1 : 0), oldCount,
                          newLines + (newCount > 0 ? 1 : 0), newCount, hunk);
    oldLines += oldCount;
    newLines += newCount;
  }
  return diff;
}

} // namespace incmap::inline cut
