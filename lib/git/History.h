// History.h - A commit, its first parent, that one's first parent and so on, with what each
// changed.
//
// Most questions are settled by the last few commits of a long history, so it is read on demand.
#pragma once

#include "git/GitRepository.h"
#include "support/Provenance.h"

#include <deque>

namespace incmap::inline git {

/// One side is Absent for a file that was added or deleted. Both have the path.
struct FileChange {
  GitFile before;
  GitFile after;
};

struct HistoryStep {
  std::string commit;
  std::vector<std::string> parents;
  std::vector<FileChange> changes = {}; // Since the first parent. Empty if there is none.
};

/// Not thread-safe.
class History {
public:
  History(const GitRepository& repository, std::string newest)
      : repository_(repository), next_(std::move(newest)) {}

  /// 0 is the newest. Null past the first commit. Steps stay where they are. Throws InputError on
  /// reaching the commit at which a shallow clone is cut off.
  const HistoryStep* at(size_t index);

private:
  void readMore();

  const GitRepository& repository_;
  std::string next_; // Empty once all are read.
  std::deque<HistoryStep> steps_;
};

/// With the files of submodules that are checked out.
std::vector<FileChange> changesBetween(const std::string& before, const std::string& after,
                                       const GitRepository& repository);

Commit describeCommit(const std::string& commit, const GitRepository& repository);

} // namespace incmap::inline git
