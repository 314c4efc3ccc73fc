// Renames.h - Which files of an earlier state go by other names in a later one.
//
// Git records no renames, and it pairs files by their lines, so it loses one that was reformatted
// as it moved. It also cannot pair untracked files without writing to the repository. So files are
// paired here, by their tokens.
#pragma once

#include "support/files/Encoding.h"

#include <functional>
#include <map>
#include <vector>

namespace incmap::inline change {

/// Files are named as the graph names them.
class Renames {
public:
  void add(const std::string& before, const std::string& after);

  /// Both give a name that did not change back as it is.
  std::string after(const std::string& name) const;
  std::string before(const std::string& name) const;
  /// These, and then `later`.
  Renames then(const Renames& later) const;

  const std::map<std::string, std::string>& byOldName() const { return after_; }
  bool empty() const { return after_.empty(); }

private:
  std::map<std::string, std::string> after_;
  std::map<std::string, std::string> before_;
};

/// Files that only one of two states has.
struct LoneFiles {
  std::vector<std::string> names;
  std::function<FileContent(const std::string&)> read;
};

/// Pairs files that are at least half alike, the most alike first. Where there are too many to try
/// every pair, only files with the same base name or the same tokens are paired.
/// `comparisons` is set to the number of pairs that were tried.
Renames findRenames(const LoneFiles& deleted, const LoneFiles& added,
                    size_t* comparisons = nullptr);

} // namespace incmap::inline change
