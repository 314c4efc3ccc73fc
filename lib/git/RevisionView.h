// RevisionView.h - Makes the working tree look as if another commit were checked out.
//
// What git tracks is the commit's, and what it ignores stays. An untracked source or header could
// be either a new file, which the commit must not have, or a generated one, which the commit needs.
// So it is left out of listings, and only a file that includes it by name still finds it.
#pragma once

#include "git/GitOverlay.h"

#include <span>

namespace incmap::inline git {

/// What git knows of the working tree. Both are sorted by path.
struct WorkTree {
  std::vector<GitFile> tracked;
  std::vector<GitFile> untracked; // Only sources and headers, and none in a build folder.
};

WorkTree listWorkTree(const GitRepository& repository);

/// `files` are the commit's, sorted by path.
void showRevision(const std::vector<GitFile>& files, const WorkTree& workTree,
                  const SourceTree& disk, GitOverlay& overlay);

/// Of files that are sorted by path, those at or below an absolute path.
std::span<const GitFile> filesUnder(std::span<const GitFile> files, const std::string& path);

/// Whether some directive might name it, to judge by its name.
bool mayBeIncluded(std::string_view path);

} // namespace incmap::inline git
