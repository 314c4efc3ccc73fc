// RevisionView.h - Makes the working tree look as if another commit were checked out.
//
// What git tracks is the commit's, and what it ignores stays. An untracked source or header could
// be either a new file, which the commit must not have, or a generated one, which the commit needs.
// So it is left out of listings, and only a file that includes it by name still finds it.
#pragma once

#include "git/GitOverlay.h"

#include <future>
#include <span>

namespace incmap::inline git {

/// What git knows of the working tree. Both are sorted by path.
struct WorkTree {
  std::vector<GitFile> tracked;
  std::vector<GitFile> untracked; // Only sources and headers, and none in a build folder.
  std::shared_future<std::vector<std::string>> touched; // See listTouched(). Deferred.
};

WorkTree listWorkTree(const GitRepository& repository);

enum class UntrackedFiles : uint8_t { FoundByName, Hidden };

/// `files` are the commit's, sorted by path.
void showRevision(const std::vector<GitFile>& files, const WorkTree& workTree,
                  UntrackedFiles untracked, const SourceTree& disk, GitOverlay& overlay);

/// Whether the working tree has this very file, to judge by its content or by git's word.
bool isCheckedOut(const GitFile& file, const WorkTree& workTree);

/// Of files that are sorted by path. Null if none has this one.
const GitFile* findIn(const std::vector<GitFile>& files, const std::string& path);

/// Of files that are sorted by path, those at or below an absolute path.
std::span<const GitFile> filesUnder(std::span<const GitFile> files, const std::string& path);

} // namespace incmap::inline git
