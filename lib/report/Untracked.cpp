#include "report/Untracked.h"

#include "support/Error.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace incmap {
namespace {

/// What the last line of a .gitignore that matches says; `path` starts at that file's folder.
std::optional<bool> verdictOf(std::string_view lines, std::string_view path, bool isFolder) {
  std::optional<bool> ignored;
  for (const std::string_view line : split(lines, '\n')) {
    llvm::StringRef pattern = trimmed(line);
    if (pattern.empty() || pattern.front() == '#')
      continue;
    const bool restores = pattern.consume_front("!");
    if (pattern.consume_back("/") && !isFolder)
      continue;
    const bool isAnchored = pattern.consume_front("/") || pattern.contains('/');
    // Unlike ours, git's patterns do not reach below the folder that they name.
    const bool matches = isAnchored
                             ? matchesPath(pattern, path) && !isUnder(parentOf(path), pattern)
                             : matchesSegment(pattern, nameOf(path));
    if (matches)
      ignored = !restores;
  }
  return ignored;
}

} // namespace

Untracked::Untracked(std::string top, std::vector<std::string> buildFolders, const SourceTree& tree)
    : top_(std::move(top)), buildFolders_(std::move(buildFolders)), tree_(tree),
      isRepository_(!tree.isAbsent(joinPath(top_, ".git"))) {}

bool Untracked::has(const std::string& path) const {
  const auto [answer, isNew] = answers_.try_emplace(path, false);
  if (!isNew || !isRepository_)
    return answer->second;
  bool isLeftOut = std::ranges::any_of(
      buildFolders_, [&](const std::string& folder) { return isUnder(path, folder); });
  for (std::string_view each = path; !each.empty(); each = parentOf(each))
    isLeftOut = isLeftOut || isIgnored(each, each.size() < path.size());
  return answer->second = isLeftOut && !isInIndex(path);
}

bool Untracked::isInIndex(const std::string& path) const {
  if (!index_) {
    try {
      index_ = GitRepository(top_, tree_).listIndex();
    } catch (const InputError&) {
      index_.emplace(); // This only chooses where a finding is shown.
    }
  }
  return std::ranges::binary_search(*index_, joinPath(top_, path), {}, &GitFile::path);
}

bool Untracked::isIgnored(std::string_view path, bool isFolder) const {
  for (std::string_view folder = parentOf(path);; folder = parentOf(folder)) {
    if (const std::optional<bool> ignored =
            verdictOf(textOf(joinPath(folder, ".gitignore")), shortenPath(path, folder), isFolder))
      return *ignored;
    if (folder.empty())
      return verdictOf(textOf(".git/info/exclude"), path, isFolder).value_or(false);
  }
}

const std::string& Untracked::textOf(const std::string& path) const {
  const auto [text, isNew] = texts_.try_emplace(path);
  if (!isNew || !tree_.isFile(joinPath(top_, path)))
    return text->second;
  try {
    text->second = tree_.readBytes(joinPath(top_, path), limits::sourceBytes).view();
  } catch (const InputError&) {
    text->second.clear();
  }
  return text->second;
}

} // namespace incmap
