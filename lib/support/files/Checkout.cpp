#include "support/files/Checkout.h"

#include "support/Error.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringRef.h>

namespace incmap {

std::optional<std::string> findWorkTreeTop(std::string_view folder, const SourceTree& tree) {
  for (; folder != "/"; folder = parentOf(folder))
    if (!tree.isAbsent(joinPath(folder, ".git")))
      return std::string(folder);
  return std::nullopt;
}

std::optional<bool> gitIgnores(std::string_view lines, std::string_view path, bool isFolder) {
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

Checkout::Checkout(std::string root, const SourceTree& tree)
    : root_(std::move(root)), tree_(tree), top_(findWorkTreeTop(root_, tree).value_or(root_)) {
  findEmptySubmodules(top_);
}

void Checkout::findEmptySubmodules(const std::string& repository) {
  for (const std::string_view line : split(textOf(joinPath(repository, ".gitmodules")), '\n')) {
    const auto [key, value] = llvm::StringRef(line).split('=');
    const std::string folder = withoutDots(joinPath(repository, value.trim(" \t\r\"")));
    if (key.trim() != "path" || folder == repository || !isUnder(folder, repository))
      continue;
    if (tree_.listFolder(folder).entries.empty())
      emptySubmodules_.push_back(folder);
    else
      findEmptySubmodules(folder);
  }
}

std::string_view Checkout::textOf(const std::string& path) const {
  const std::scoped_lock guard(lock_);
  const auto [known, isNew] = texts_.try_emplace(path);
  if (isNew && tree_.isFile(path) && tree_.isTrusted(path))
    known->second = tree_.readText(path, limits::settingsBytes);
  return known->second;
}

// The last line that matches decides, and nothing brings back a file in an ignored folder.
bool Checkout::isIgnored(const std::string& path) const {
  std::vector<std::string> folders{top_};
  for (const std::string relative = shortenPath(path, top_);
       const std::string_view name : split(relative, '/')) {
    const std::string current = joinPath(folders.back(), name);
    const auto ignores = [&](const std::string& folder, std::string_view list) {
      return gitIgnores(textOf(joinPath(folder, list)), shortenPath(current, folder),
                        current != path);
    };
    bool ignored = ignores(top_, ".git/info/exclude").value_or(false);
    for (const std::string& folder : folders)
      ignored = ignores(folder, ".gitignore").value_or(ignored);
    if (ignored)
      return true;
    folders.push_back(current);
  }
  return false;
}

std::optional<Absence> Checkout::whyAbsent(const std::string& path) const {
  using enum Absence::Kind;
  const auto named = [&](std::string_view other) { return shortenPath(other, root_); };
  const PathStatus status = tree_.status(path);
  if (status.kind == PathKind::Unreadable)
    return Absence{Unreadable, fmt::format("cannot be reached: {}; check the permissions of {}",
                                           status.error.message(), named(parentOf(path)))};
  if (status.kind != PathKind::Absent)
    return std::nullopt;
  for (const std::string& folder : emptySubmodules_)
    if (isUnder(path, folder))
      return Absence{Submodule, fmt::format("would be in the submodule {}, which is not checked "
                                            "out; run git submodule update --init",
                                            named(folder))};
  for (const std::string_view suffix : templateEndings)
    if (tree_.isFile(path + std::string(suffix)))
      return Absence{Template, fmt::format("is absent, and is made from {}{}; build it first",
                                           named(path), suffix)};
  if (isUnder(path, top_) && isIgnored(path))
    return Absence{Ignored,
                   "is absent, and git ignores it, so it may be generated; build it first"};
  return std::nullopt;
}

} // namespace incmap
