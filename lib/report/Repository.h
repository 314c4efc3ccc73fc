// Repository.h - Places as CI services know them: inside the repository, counted from its top.
#pragma once

#include "report/Findings.h"
#include "report/Untracked.h"

namespace incmap {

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
  const Report& report_;
  std::string top_;
  Untracked untracked_;
};

} // namespace incmap
