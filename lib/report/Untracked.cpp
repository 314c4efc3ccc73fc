#include "report/Untracked.h"

#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/files/GitIgnore.h"

#include <algorithm>

namespace incmap {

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
            gitIgnores(textOf(joinPath(folder, ".gitignore")), shortenPath(path, folder), isFolder))
      return *ignored;
    if (folder.empty())
      return gitIgnores(textOf(".git/info/exclude"), path, isFolder).value_or(false);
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
