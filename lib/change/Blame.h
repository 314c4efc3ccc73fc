// Blame.h - Finds the commit that brought a finding in: the newest whose parent does not have it.
//
// That is not what git blame says of the finding's line. The line may have been moved, reformatted
// or renamed since, and the harm may have come from another line altogether, which first joined a
// component to an old include. So the finding itself is followed back, along first parents and into
// whichever branch a merge took it from. Trails.h says how that gets by with few checks.
#pragma once

#include "change/Trails.h"

namespace incmap::inline change {

/// Checks a commit with today's rules, builds and docs. `toToday` starts at that commit's names.
template <typename State>
using CheckCommit = std::function<State(const std::string& commit, const Renames& toToday)>;

struct DocsBlame {
  std::map<CauseKey, std::string>
      commits;               // For each cause at HEAD; empty if no commit is to blame.
  std::string matchedCommit; // The newest at which every graph is fresh; empty if there is none.
  std::string nearlyMatchedCommit; // The same, if unverified graphs are let pass.
};

/// Not thread-safe.
class Blamer {
public:
  /// `sinceHead` are the renames in the working tree.
  Blamer(const GitRepository& repository, std::string root, std::string head, Renames sinceHead);
  Blamer(const Blamer&) = delete;
  Blamer& operator=(const Blamer&) = delete;
  ~Blamer();

  /// A commit for each of today's violations; empty for one that is not committed yet.
  std::vector<std::string> blame(const std::vector<Extent>& today,
                                 const CheckCommit<std::vector<Extent>>& check);
  /// For one set of docs.
  DocsBlame blame(const std::string& doxyfile, const CheckCommit<PastCauses>& check);

private:
  class Line;
  template <typename Trail>
  class Search;

  Line& lineFrom(const std::string& commit, const Renames& toToday);

  const GitRepository& repository_;
  std::string root_;
  std::string head_;
  Renames sinceHead_;
  FileSummaries summaries_;
  std::map<std::string, std::unique_ptr<Line>> lines_; // By their newest commits.
};

} // namespace incmap::inline change
