// Untracked.h - Tells the files under a repository's top that the repository does not hold.
//
// A service cannot show a finding in a generated header. Git is asked only about a file that looks
// generated, so most reports need no git.
#pragma once

#include "git/GitRepository.h"

#include <map>

namespace incmap {

/// Paths are relative to the top.
class Untracked {
public:
  Untracked(std::string top, std::vector<std::string> buildFolders, const SourceTree& tree);

  /// Whether a .gitignore names the file or a build folder holds it, and it is not in git's index.
  /// Any other new file is taken to be on its way in.
  bool has(const std::string& path) const;

private:
  bool isIgnored(std::string_view path, bool isFolder) const;
  bool isInIndex(const std::string& path) const;
  /// Empty if it cannot be read.
  const std::string& textOf(const std::string& path) const;

  std::string top_;
  std::vector<std::string> buildFolders_;
  const SourceTree& tree_;
  bool isRepository_;
  mutable std::map<std::string, std::string> texts_;
  mutable std::map<std::string, bool> answers_;
  mutable std::optional<std::vector<GitFile>> index_;
};

} // namespace incmap
