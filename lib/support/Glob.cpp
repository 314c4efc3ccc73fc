#include "support/Glob.h"

#include "support/Path.h"
#include "support/Text.h"

#include <fnmatch.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap {
namespace {

bool isWildcard(char c) {
  return c == '*' || c == '?' || c == '[';
}

/// Whether it matches only itself.
bool isPlainSegment(std::string_view pattern) {
  return std::ranges::none_of(pattern, [](char c) { return isWildcard(c) || c == '\\'; });
}

} // namespace

bool matchesPath(std::string_view pattern, std::string_view path) {
  const std::string_view prefix = literalPrefix(pattern);
  if (pattern.empty() || !path.starts_with(prefix))
    return false;
  if (const bool isBelow = isUnder(path, pattern); isBelow || prefix.size() == pattern.size())
    return isBelow;
  if (takesWholeFolder(pattern))
    return true;

  // As with `*` in a name, only the latest `**` ever needs to take more. The places are those of
  // segments, and lie one past the end when there are no more.
  const auto segmentAt = [](std::string_view text, size_t at) {
    return text.substr(at, text.find('/', at) - at);
  };
  size_t w = 0;
  size_t g = 0;
  size_t retryWanted = 0;
  size_t retryGiven = 0;
  while (g <= path.size()) {
    const bool wantsMore = w <= pattern.size();
    const std::string_view wanted = wantsMore ? segmentAt(pattern, w) : "";
    if (wanted == "**") {
      retryWanted = w += wanted.size() + 1;
      retryGiven = g;
      if (const std::string_view next = w <= pattern.size() ? segmentAt(pattern, w) : "";
          isPlainSegment(next) && !contains(path.substr(g), next))
        return false;
    } else if (const std::string_view given = segmentAt(path, g);
               wantsMore && matchesSegment(wanted, given)) {
      w += wanted.size() + 1;
      g += given.size() + 1;
    } else if (retryWanted != 0) {
      w = retryWanted;
      g = retryGiven += segmentAt(path, retryGiven).size() + 1;
    } else {
      return false;
    }
  }
  return w > pattern.size();
}

bool matchesSegment(std::string_view pattern, std::string_view name) {
  return pattern == name ||
         (!isPlainSegment(pattern) && matchesName(std::string(pattern), std::string(name)));
}

bool mayMatchBelow(std::string_view pattern, std::string_view folder) {
  if (folder.empty() || isUnder(folder, pattern))
    return true;
  const std::vector<std::string_view> wanted = split(pattern, '/');
  size_t next = 0;
  for (const std::string_view name : split(folder, '/')) {
    if (next < wanted.size() && wanted[next] == "**")
      return true;
    if (next == wanted.size() || !matchesSegment(wanted[next], name))
      return false;
    ++next;
  }
  return next < wanted.size();
}

bool matchesAnyPath(const std::vector<std::string>& patterns, std::string_view path,
                    bool otherwise) {
  for (const std::string_view pattern : llvm::reverse(patterns))
    if (matchesPath(pattern.substr(isExclusion(pattern) ? 1 : 0), path))
      return !isExclusion(pattern);
  return otherwise;
}

bool matchesAllIn(const std::vector<std::string>& patterns, std::string_view folder) {
  const std::string anyFile = joinPath(folder, "\1/\1"); // No pattern spells this name out.
  for (const std::string_view pattern : llvm::reverse(patterns))
    if (isExclusion(pattern) ? mayMatchBelow(pattern.substr(1), folder)
                             : matchesPath(pattern, anyFile))
      return !isExclusion(pattern);
  return false;
}

bool matchesName(const std::string& pattern, const std::string& name, bool ignoreCase) {
  return ::fnmatch(pattern.c_str(), name.c_str(), ignoreCase ? FNM_CASEFOLD : 0) == 0;
}

bool matchesAnyName(const std::vector<std::string>& patterns, const std::string& name) {
  return std::ranges::any_of(patterns,
                             [&](const std::string& each) { return matchesName(each, name); });
}

std::string_view literalPrefix(std::string_view pattern) {
  return {pattern.begin(), std::ranges::find_if(pattern, isWildcard)};
}

bool takesWholeFolder(std::string_view pattern) {
  return pattern.ends_with("/**") && literalPrefix(pattern).size() + 2 == pattern.size();
}

} // namespace incmap
