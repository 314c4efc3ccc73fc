#include "support/Glob.h"

#include "support/Path.h"
#include "support/Text.h"

#include <fnmatch.h>

#include <algorithm>

namespace incmap {

bool matchesPath(std::string_view pattern, std::string_view path) {
  const std::string_view prefix = literalPrefix(pattern);
  if (pattern.empty() || !path.starts_with(prefix))
    return false;
  if (const bool isBelow = isUnder(path, pattern); isBelow || prefix.size() == pattern.size())
    return isBelow;

  // As with `*` in a name, only the latest `**` ever needs to take more.
  const std::vector<std::string_view> wanted = split(pattern, '/');
  const std::vector<std::string_view> given = split(path, '/');
  size_t w = 0;
  size_t g = 0;
  size_t retryWanted = 0;
  size_t retryGiven = 0;
  while (g < given.size()) {
    if (w < wanted.size() && wanted[w] == "**") {
      retryWanted = ++w;
      retryGiven = g;
    } else if (w < wanted.size() && matchesSegment(wanted[w], given[g])) {
      ++w;
      ++g;
    } else if (retryWanted != 0) {
      w = retryWanted;
      g = ++retryGiven;
    } else {
      return false;
    }
  }
  return w == wanted.size();
}

bool matchesSegment(std::string_view pattern, std::string_view name) {
  return pattern == name || matchesName(std::string(pattern), std::string(name));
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

bool matchesAnyPath(const std::vector<std::string>& patterns, std::string_view path) {
  return std::ranges::any_of(patterns,
                             [&](const std::string& each) { return matchesPath(each, path); });
}

bool matchesName(const std::string& pattern, const std::string& name, bool ignoreCase) {
  return ::fnmatch(pattern.c_str(), name.c_str(), ignoreCase ? FNM_CASEFOLD : 0) == 0;
}

bool matchesAnyName(const std::vector<std::string>& patterns, const std::string& name) {
  return std::ranges::any_of(patterns,
                             [&](const std::string& each) { return matchesName(each, name); });
}

std::string_view literalPrefix(std::string_view pattern) {
  return pattern.substr(0, pattern.find_first_of("*?["));
}

} // namespace incmap
