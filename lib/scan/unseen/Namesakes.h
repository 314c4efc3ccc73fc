// Namesakes.h - Finds the project files that an include may mean, when no search path tells.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace incmap {

/// How many leading folders two paths have in common.
size_t sharedFolders(std::string_view a, std::string_view b);

/// Refers to the paths that it is given.
class Namesakes {
public:
  void add(std::string_view path);

  /// Those with this base name, in any letter case.
  const std::vector<std::string_view>& named(std::string_view name) const;
  /// Of the paths that end in the spelling, those that share the most folders with the includer.
  std::vector<std::string_view> nearest(std::string_view spelling, std::string_view includer) const;
  /// The same or, failing that, in spite of letter case, backslashes and a leading `../`.
  std::vector<std::string_view> nearestLoosely(std::string_view spelling,
                                               std::string_view includer) const;

private:
  std::unordered_map<std::string, std::vector<std::string_view>> byName_;
};

} // namespace incmap
