#include "scan/unseen/Namesakes.h"

#include "source/FolderIndex.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline scan {
namespace {

using Paths = Namesakes::Paths;

constexpr uint32_t endOfNamesakes = UINT32_MAX;

} // namespace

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

size_t sharedFolders(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::count(a.begin(), std::ranges::mismatch(a, b).in1, '/'));
}

Namesakes::Namesakes(Paths paths)
    : paths_(std::move(paths)), firstNamed_(static_cast<unsigned>(paths_.size())),
      nextNamed_(paths_.size()) {
  for (auto index = static_cast<uint32_t>(paths_.size()); index-- > 0;)
    nextNamed_[index] = std::exchange(
        firstNamed_.try_emplace(keyOfName(nameOf(paths_[index])), endOfNamesakes).first->second,
        index);
}

Paths Namesakes::named(std::string_view name) const {
  Paths paths;
  if (const auto first = firstNamed_.find(keyOfName(name)); first != firstNamed_.end())
    for (uint32_t index = first->second; index != endOfNamesakes; index = nextNamed_[index])
      if (llvm::StringRef(name).equals_insensitive(nameOf(paths_[index])))
        paths.push_back(paths_[index]);
  return paths;
}

const Paths& Namesakes::endingIn(std::string_view spelling) const {
  const std::scoped_lock guard(lock_);
  // All the endings of one name are found in one pass, as each may be asked for.
  if (const std::string_view name = nameOf(spelling); byEnding_.try_emplace(name).second)
    for (const std::string_view path : named(name))
      for (size_t start = 0; nameOf(path) == name && start < path.size();
           start = std::min(path.find('/', start), path.size()) + 1)
        byEnding_[path.substr(start)].push_back(path);
  return byEnding_[spelling];
}

Paths Namesakes::nearestLoosely(std::string_view spelling, std::string_view includer) const {
  if (Paths exact = nearestOf(endingIn(spelling), includer); !exact.empty())
    return exact;
  std::string tail = lowerCase(withoutDots(replaceAll(spelling, "\\", "/")));
  while (tail.starts_with("../"))
    tail.erase(0, 3);
  Paths paths = named(nameOf(tail));
  std::erase_if(paths, [&](std::string_view path) { return !endsWithPath(lowerCase(path), tail); });
  return nearestOf(paths, includer);
}

} // namespace incmap::inline scan
