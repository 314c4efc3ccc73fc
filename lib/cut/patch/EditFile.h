// EditFile.h - Removes and adds includes in the text of one file, as its author would have.
#pragma once

#include "graph/Condition.h"

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline cut {

struct NewInclude {
  std::string spelling;    // With its quotes or angle brackets.
  std::set<unsigned> uses; // The lines that need it. Not empty.
  /// If not, it stands under the conditions that its uses do: other builds may lack the header.
  bool alwaysExists = false;
  Condition proviso = {}; // Only builds in which this holds have had the header.
};

struct IncludeEdits {
  std::set<unsigned> removed; // The lines at which those directives start.
  std::vector<NewInclude> added;
};

struct EditedFile {
  std::string diff; // For patch -p1.
  /// The patched text, with empty lines for those removed and #line after those added. __LINE__
  /// then keeps its value, so that an assert below the edit does not count as changed code.
  std::string forParsing;
  std::vector<unsigned> originalLines; // For each line of `forParsing`; 0 if it is new.
  std::vector<unsigned> editedLines;   // Of the original: those that go or are rewritten.

  unsigned originalLine(unsigned line) const {
    return line >= 1 && line <= originalLines.size() ? originalLines[line - 1] : 0;
  }
};

/// Leaves no conditional block empty. Throws InputError for a file that a patch cannot describe.
EditedFile editFile(const std::string& path, std::string_view bytes, const IncludeEdits& change);

} // namespace incmap::inline cut
