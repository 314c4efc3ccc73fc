#include "doxygen/output/FileMatcher.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline doxygen {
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
  EndingIndex<size_t>::Entries paths;
  for (size_t index = 0; index < candidates_.size(); ++index)
    if (!candidates_[index].path.empty())
      paths.emplace_back(lowerCase(candidates_[index].path), index);
  byPath_ = EndingIndex<size_t>(std::move(paths));
}

std::span<const size_t> FileMatcher::namesakesOf(const IndexedFile& file) const {
  return byPath_.endingWith("/" + lowerCase(file.baseName()));
}

std::span<const size_t> FileMatcher::inAnyCase(std::string_view path) const {
  return byPath_.equalTo(lowerCase(path));
}

bool FileMatcher::fits(const IndexedFile& file, const Candidate& candidate) const {
  if (!file.title.empty())
    return canDisplay(file.title, candidate.path, root_);
  return caseSensitive_ ? endsWithPath(candidate.path, file.uniqueName())
                        : endsWithPath(lowerCase(candidate.path), lowerCase(file.uniqueName()));
}

std::vector<size_t> FileMatcher::match(const IndexedFile& file) const {
  const std::string name =
      lowerCase(file.title.empty() ? file.uniqueName() : replaceAll(file.title, "\\", "/"));
  if (name.empty())
    return {};
  std::vector<size_t> candidates;
  llvm::append_range(candidates, byPath_.endingWith(name));
  // A title from another machine is longer than the path under the root.
  for (size_t at = name.find('/'); at != std::string::npos; at = name.find('/', at + 1))
    llvm::append_range(candidates,
                       byPath_.equalTo(lowerCase(joinPath(root_, name.substr(at + 1)))));
  return closestAmong(std::move(candidates), file);
}

std::vector<size_t> FileMatcher::matchWithFoldersOfPage(const IndexedFile& file) const {
  const std::string name = file.uniqueName();
  if (!contains(name, "/"))
    return match(file);
  const auto inFolders = byPath_.endingWith(lowerCase(joinPath(parentOf(name), file.baseName())));
  return closestAmong({inFolders.begin(), inFolders.end()}, file);
}

std::vector<size_t> FileMatcher::closestAmong(std::vector<size_t> candidates,
                                              const IndexedFile& file) const {
  sortUnique(candidates);
  std::vector<size_t> best;
  Closeness closest;
  for (const size_t index : candidates) {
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

} // namespace incmap::inline doxygen
