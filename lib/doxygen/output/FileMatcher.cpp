#include "doxygen/output/FileMatcher.h"

#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

/// Compared in this order.
struct Closeness {
  bool sameDisplayPath = false;
  bool sameUniqueName = false;
  size_t sharedEnding = 0; // "/home/x/src/a.h" is closer to src/a.h than to a.h.

  auto operator<=>(const Closeness&) const = default;
};

Closeness closenessOf(const IndexedFile& file, const FileMatcher::Candidate& candidate,
                      const std::string& root) {
  return {
      .sameDisplayPath = !file.title.empty() && candidate.displayPath == file.title,
      .sameUniqueName = candidate.uniqueName.empty()
                            ? endsWithPath(lowerCase(candidate.path), lowerCase(file.uniqueName()))
                            : lowerCase(candidate.uniqueName) == lowerCase(file.heading),
      .sharedEnding = endsWithPath(candidate.path, file.title)
                          ? file.title.size()
                          : std::min(file.title.size(), shortenPath(candidate.path, root).size())};
}

} // namespace

FileMatcher::FileMatcher(std::vector<Candidate> candidates, std::string root, bool caseSensitive)
    : candidates_(std::move(candidates)), root_(std::move(root)), caseSensitive_(caseSensitive) {
  for (size_t index = 0; index < candidates_.size(); ++index)
    if (!candidates_[index].path.empty())
      byName_[lowerCase(nameOf(candidates_[index].path))].push_back(index);
}

std::span<const size_t> FileMatcher::namesakesOf(const IndexedFile& file) const {
  const auto found = byName_.find(lowerCase(file.baseName()));
  return found != byName_.end() ? found->second : std::span<const size_t>();
}

bool FileMatcher::fits(const IndexedFile& file, const Candidate& candidate) const {
  if (!file.title.empty())
    return canDisplay(file.title, candidate.path, root_);
  return caseSensitive_ ? endsWithPath(candidate.path, file.uniqueName())
                        : endsWithPath(lowerCase(candidate.path), lowerCase(file.uniqueName()));
}

std::vector<size_t> FileMatcher::match(const IndexedFile& file) const {
  std::vector<size_t> best;
  Closeness closest;
  for (const size_t index : namesakesOf(file)) {
    if (!fits(file, candidates_[index]))
      continue;
    const Closeness closeness = closenessOf(file, candidates_[index], root_);
    if (closeness > closest)
      best.clear();
    if (closeness >= closest) {
      best.push_back(index);
      closest = closeness;
    }
  }
  return best;
}

bool canDisplay(std::string_view title, std::string_view path, std::string_view root) {
  std::string shown = replaceAll(title, "\\", "/");
  if (isUnder(shown, root)) // No folders were stripped, and none are the author's.
    return lowerCase(shown) == lowerCase(path) && nameOf(shown) == nameOf(path);
  std::string relative = shortenPath(path, root);
  if (shown.size() > 1 && shown[1] == ':') { // From Windows, which ignores case.
    shown = lowerCase(shown);
    relative = lowerCase(relative);
  }
  return endsWithPath(path, shown) || endsWithPath(shown, relative);
}

} // namespace incmap
