#include "scan/unseen/Namesakes.h"

#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

std::vector<std::string_view> nearestOf(std::vector<std::string_view> paths,
                                        std::string_view includer) {
  std::erase(paths, includer);
  size_t most = 0;
  for (const std::string_view path : paths)
    most = std::max(most, sharedFolders(path, includer));
  std::erase_if(paths, [&](std::string_view path) { return sharedFolders(path, includer) < most; });
  return paths;
}

} // namespace

size_t sharedFolders(std::string_view a, std::string_view b) {
  return static_cast<size_t>(std::count(a.begin(), std::ranges::mismatch(a, b).in1, '/'));
}

void Namesakes::add(std::string_view path) {
  byName_[lowerCase(nameOf(path))].push_back(path);
}

const std::vector<std::string_view>& Namesakes::named(std::string_view name) const {
  static const std::vector<std::string_view> none;
  const auto found = byName_.find(lowerCase(name));
  return found != byName_.end() ? found->second : none;
}

std::vector<std::string_view> Namesakes::nearest(std::string_view spelling,
                                                 std::string_view includer) const {
  std::vector<std::string_view> paths = named(nameOf(spelling));
  std::erase_if(paths, [&](std::string_view path) { return !endsWithPath(path, spelling); });
  return nearestOf(std::move(paths), includer);
}

std::vector<std::string_view> Namesakes::nearestLoosely(std::string_view spelling,
                                                        std::string_view includer) const {
  if (std::vector<std::string_view> exact = nearest(spelling, includer); !exact.empty())
    return exact;
  std::string tail = lowerCase(withoutDots(replaceAll(spelling, "\\", "/")));
  while (tail.starts_with("../"))
    tail.erase(0, 3);
  std::vector<std::string_view> paths = named(nameOf(tail));
  std::erase_if(paths, [&](std::string_view path) { return !endsWithPath(lowerCase(path), tail); });
  return nearestOf(std::move(paths), includer);
}

} // namespace incmap
