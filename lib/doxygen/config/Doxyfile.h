// Doxyfile.h - The syntax of Doxygen's configuration. Settings.h gives the keys their meaning.
#pragma once

#include "support/Error.h"
#include "support/files/SourceTree.h"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace incmap::inline doxygen {

/// For an @INCLUDE. It may only mean that Doxygen runs in another folder.
class IncludeNotFound : public InputError {
public:
  using InputError::InputError;
};

struct Doxyfile {
  std::string path;
  std::string runFolder; // Where its relative paths start, which the file does not record.
  std::string root;      // The project's.
  std::map<std::string, std::vector<std::string>, std::less<>> values = {};
  /// Keys whose value uses an unset $(VARIABLE) or a template's @PLACEHOLDER@.
  std::set<std::string, std::less<>> doubtful = {};
  /// Keys whose value is not what Doxygen would read: we filled in a placeholder, or moved a path.
  std::set<std::string, std::less<>> rewritten = {};
  /// Keys that only `+=` sets, so that their default entries stay.
  std::set<std::string, std::less<>> appended = {};
  std::set<std::string, std::less<>> unfilled = {}; // Those of `doubtful` that have a placeholder.
  std::set<std::string, std::less<>> withVariables = {}; // Keys that use a variable that is set.
  /// The values of those variables, by name. No message may show one.
  std::map<std::string, std::string> variables = {};
  /// The folder of another checkout, if its absolute paths were moved from there to the root.
  std::string formerRoot = {};
  bool writtenFor18 = false; // Its first line names a 1.8 release of Doxygen.

  std::vector<std::string> list(std::string_view key) const;
  std::string text(std::string_view key) const;
  /// An empty or bad value gives the default, as in Doxygen.
  bool flag(std::string_view key, bool fallback) const;
  /// Whether the key is plainly YES or NO.
  bool statesFlag(std::string_view key) const { return flag(key, false) == flag(key, true); }
  unsigned number(std::string_view key, unsigned fallback) const;
  /// Whether it has placeholders that a run of Doxygen would need filled in.
  bool isTemplate() const;
};

/// `root` fills in the source-folder placeholders of a CMake or Autoconf template.
/// Throws InputError if the file, or one that it includes, is unreadable or sets nothing.
Doxyfile readDoxyfile(const std::string& path, const std::string& runFolder,
                      const std::string& root, const SourceTree& tree);
Doxyfile parseDoxyfile(std::string_view text, const std::string& path, const std::string& runFolder,
                       const std::string& root, const SourceTree& tree);

} // namespace incmap::inline doxygen
