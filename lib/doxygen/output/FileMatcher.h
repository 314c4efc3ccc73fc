// FileMatcher.h - Answers "which file is meant?" for a file that the docs name.
//
// Docs do not give a file's path. They give a title, from which STRIP_FROM_PATH may have taken any
// number of folders, or which is an absolute path on the author's machine; and a page name, which
// holds only enough folders to tell namesakes apart. Some files are merely linked to, and have no
// title at all. The matcher keeps the files that such names can stand for, and of those the ones
// that fit most closely. Every caller that needs a file for a name comes here.
#pragma once

#include "doxygen/EndingIndex.h"
#include "doxygen/output/FileIndex.h"

namespace incmap::inline doxygen {

class FileMatcher {
public:
  struct Candidate {
    std::string path; // Absolute; empty for one that can match nothing.
    /// What Doxygen calls the file today, if that is known.
    std::string displayPath = {};
    std::string uniqueName = {};
  };

  /// `caseSensitive` is false if page names may have the capitals of another file.
  FileMatcher(std::vector<Candidate> candidates, std::string root, bool caseSensitive);

  /// The indices of the candidates that fit best, in order. Several, if the docs do not tell which.
  std::vector<size_t> match(const IndexedFile& file) const;
  /// The same, among those that lie in the folders of the page's name. A short title fits every
  /// namesake, but only its own file has these.
  std::vector<size_t> matchWithFoldersOfPage(const IndexedFile& file) const;
  /// Those with the file's base name, in any case.
  std::span<const size_t> namesakesOf(const IndexedFile& file) const;
  /// Those at this path, in any case.
  std::span<const size_t> inAnyCase(std::string_view path) const;

  const std::string& pathOf(size_t candidate) const { return candidates_[candidate].path; }

private:
  bool fits(const IndexedFile& file, const Candidate& candidate) const;
  std::vector<size_t> closestAmong(std::vector<size_t> candidates, const IndexedFile& file) const;

  std::vector<Candidate> candidates_;
  std::string root_;
  bool caseSensitive_;
  EndingIndex<size_t> byPath_; // In lower case.
};

/// Whether a display path, perhaps from another machine, can stand for the file at `path`.
bool canDisplay(std::string_view title, std::string_view path, std::string_view root);

} // namespace incmap::inline doxygen
