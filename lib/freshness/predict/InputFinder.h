// InputFinder.h - Finds, among today's inputs, the one that a page of the docs was about.
//
// The file that has that page today is the obvious answer, but page names shift when a namesake
// comes or goes. So the title has the last word, and FileMatcher reads it.
#pragma once

#include "doxygen/model/IncludeLists.h"
#include "doxygen/output/FileMatcher.h"

namespace incmap::inline freshness {

class InputFinder {
public:
  /// Keeps the names that the files have now.
  InputFinder(const IncludeLists& lists, const std::string& root);

  /// noId if there is none.
  DocFileId find(const IndexedFile& file) const;
  /// Whether any input has the file's base name.
  bool hasNamesake(const IndexedFile& file) const { return !matcher_.namesakesOf(file).empty(); }

private:
  const std::string& root_;
  FileMatcher matcher_;
  std::map<std::string, DocFileId, std::less<>> byPage_;
};

} // namespace incmap::inline freshness
