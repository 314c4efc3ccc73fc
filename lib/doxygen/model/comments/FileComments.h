// FileComments.h - Finds the \file commands that give files their pages.
//
// Without EXTRACT_ALL a file has a page, and so graphs, only if a \file command names it. The
// command may come through an alias or stand in a Markdown page, and a comment may disable it with
// \if or \internal. The commands that hide a graph count only in the comment that has the \file.
#pragma once

#include "doxygen/config/Settings.h"
#include "source/Directives.h"

#include <span>

namespace incmap::inline doxygen {

struct FileComment {
  uint32_t directivesBefore = 0;
  uint32_t offset = 0;   // Of its comment.
  std::string name = {}; // Empty for the file that holds it.
  bool isSure = true;    // False where releases or settings may make Doxygen pass it over.
  /// Only where the inputs are unknown: what the Doxyfile must enable for it to count, such as a
  /// section or an alias. Empty if it counts as it stands.
  std::string needs = {};
  std::vector<std::string> groups = {};
  ByDirection<std::optional<bool>> drawsGraph = {};
};

struct Documentation {
  std::vector<FileComment> files;
  std::vector<std::string> definedGroups;
};

/// Shared, thread-safe.
class FileCommentReader {
public:
  explicit FileCommentReader(const Settings& settings);

  /// `comments` are those that lexFile found in `text`. Both throw InputError if aliases expand
  /// past their limit.
  Documentation inSource(std::string_view text, std::span<const Comment> comments) const;
  Documentation inMarkdown(std::string_view text) const;

private:
  struct Expansion;

  std::string expandAliases(std::string_view text, Expansion& expansion) const;
  void read(std::string_view text, const FileComment& place, Documentation& found) const;

  const Settings& settings_;
  std::map<std::string, std::string, std::less<>> aliases_;
};

} // namespace incmap::inline doxygen
