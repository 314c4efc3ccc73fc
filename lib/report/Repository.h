// Repository.h - Places as CI services know them: inside the repository, counted from its top.
#pragma once

#include "git/GitRepository.h"
#include "report/Findings.h"
#include "support/files/Checkout.h"

namespace incmap::inline report {

struct Anchor {
  std::string path;
  unsigned line = 0;
  /// Starts the message with the real place, if the anchor only stands in for it.
  std::string lead = {};
};

class Repository {
public:
  /// Outside git, the root counts as the top.
  Repository(const Report& report, const SourceTree& tree);

  /// Empty for a file that the repository does not hold.
  std::optional<std::string> pathOf(const std::string& file) const;
  /// A service rejects an upload over one path outside the repository, so such a finding moves to
  /// the nearest place inside that has to do with it.
  Anchor anchorOf(const Finding& finding) const;

private:
  /// Whether a .gitignore names the file or a build folder holds it, and it is not in git's index.
  /// Any other new file is taken to be on its way in, so most reports need no git.
  bool isUntracked(const std::string& path) const;

  const Report& report_;
  const SourceTree& tree_;
  std::string top_;
  mutable std::optional<Checkout> checkout_;
  mutable std::optional<std::vector<GitFile>> index_;
  mutable std::map<std::string, bool> isUntracked_;
};

} // namespace incmap::inline report
