// CommitEdits.h - What one commit did to the directives, as far as the changed files alone tell.
// No scan is needed for it, so it can be asked of every commit in a long history.
#pragma once

#include "change/Renames.h"
#include "git/History.h"
#include "source/StringPool.h"

#include <set>

namespace incmap::inline change {

/// What matters here of one version of a file.
struct FileSummary {
  /// The spelling and the condition of each include that some build could take.
  std::multiset<std::pair<std::string, std::string>> includes;
  std::set<std::string> computed; // The operands of includes that macros compute.
  bool hasDocComment = false;
  bool hasFileCommand = false;

  bool spells(const std::string& spelling) const;
  /// Those of `includes` that name a file with the same base name as `path`.
  std::vector<std::pair<std::string, std::string>> includesLike(std::string_view path) const;
  bool operator==(const FileSummary&) const = default;
};

/// Reads each version once. Not thread-safe.
class FileSummaries {
public:
  /// Empty for an absent file.
  const FileSummary& of(const GitFile& file);

private:
  StringPool strings_;
  std::map<std::string, FileSummary> byObject_;
};

struct CommitEdits {
  /// By today's name. A renamed file is one entry, whose two sides have different paths.
  std::map<std::string, FileChange> files;
  Renames renames; // From the parent's names to the commit's.
  /// The base names of the files that came, went or moved. Any of them may shadow another file.
  std::set<std::string, std::less<>> movedNames;
};

/// `toToday` starts at the commit's names.
CommitEdits editsOf(const std::vector<FileChange>& changes, const std::string& root,
                    const Renames& toToday);

inline bool isRename(const FileChange& change) {
  return change.before.path != change.after.path;
}

} // namespace incmap::inline change
