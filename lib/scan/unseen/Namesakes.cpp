#include "scan/unseen/Namesakes.h"

#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

using Paths = std::vector<std::string_view>;

/// Of sorted paths, those that share the most folders with the includer, which is not among them.
Paths nearestOf(const Paths& paths, std::string_view includer, size_t most) {
  // Those that lie in a folder are together, so each folder above the includer is one search.
  for (std::string_view rest = includer;;) {
    const std::string_view folder = includer.substr(0, rest.rfind('/') + 1);
    Paths nearest;
    for (auto path = std::ranges::lower_bound(paths, folder);
         path != paths.end() && path->starts_with(folder) && nearest.size() < most; ++path)
      if (*path != includer)
        nearest.push_back(*path);
    if (!nearest.empty() || folder.empty())
      return nearest;
    rest = folder.substr(0, folder.size() - 1);
  }
}

} // namespace

size_t sharedFolders(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::count(a.begin(), std::ranges::mismatch(a, b).in1, '/'));
}

void Namesakes::add(std::string_view path) {
  byName_[lowerCase(nameOf(path))].push_back(path);
}

const Paths& Namesakes::named(std::string_view name) const {
  static const Paths none;
  const auto found = byName_.find(lowerCase(name));
  return found != byName_.end() ? found->second : none;
}

const Paths& Namesakes::endingIn(std::string_view spelling) const {
  const std::scoped_lock guard(*lock_);
  // All the endings of one name are found in one pass, as each may be asked for.
  if (const std::string name(nameOf(spelling)); indexed_.insert(name).second) {
    Paths paths = named(name);
    std::ranges::sort(paths);
    for (const std::string_view path : paths)
      for (size_t start = 0; nameOf(path) == name && start < path.size();
           start = std::min(path.find('/', start), path.size()) + 1)
        byEnding_[path.substr(start)].push_back(path);
  }
  return byEnding_[spelling];
}

Paths Namesakes::nearest(std::string_view spelling, std::string_view includer, size_t most) const {
  constexpr size_t fewestToIndex = 16;
  const Paths& all = named(nameOf(spelling));
  if (all.size() >= fewestToIndex)
    return nearestOf(endingIn(spelling), includer, most);
  Paths paths = all;
  std::erase_if(paths, [&](std::string_view path) { return !endsWithPath(path, spelling); });
  std::ranges::sort(paths);
  return nearestOf(paths, includer, most);
}

Paths Namesakes::nearestLoosely(std::string_view spelling, std::string_view includer) const {
  if (Paths exact = nearest(spelling, includer); !exact.empty())
    return exact;
  std::string tail = lowerCase(withoutDots(replaceAll(spelling, "\\", "/")));
  while (tail.starts_with("../"))
    tail.erase(0, 3);
  Paths paths = named(nameOf(tail));
  std::erase_if(paths, [&](std::string_view path) { return !endsWithPath(lowerCase(path), tail); });
  std::ranges::sort(paths);
  return nearestOf(paths, includer, SIZE_MAX);
}

} // namespace incmap
