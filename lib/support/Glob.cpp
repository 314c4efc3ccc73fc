#include "support/Glob.h"

#include "support/Path.h"
#include "support/Text.h"

#include <fnmatch.h>

#include <algorithm>

namespace incmap {

bool matchesPath(std::string_view pattern, std::string_view path) {
  const std::string_view prefix = literalPrefix(pattern);
  if (prefix.size() == pattern.size())
    return !pattern.empty() && isUnder(path, pattern);
  if (!path.starts_with(prefix))
    return false;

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
    } else if (w < wanted.size() && matchesName(std::string(wanted[w]), std::string(given[g]))) {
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
