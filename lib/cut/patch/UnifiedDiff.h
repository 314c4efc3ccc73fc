// UnifiedDiff.h - Writes an edit whose lines are already matched up as a diff for patch -p1.
#pragma once

#include <string>
#include <vector>

namespace incmap::inline cut {

struct DiffLine {
  char sign = ' ';  // Or '-' or '+'.
  std::string text; // With its line ending, if it has one.
};

/// `lines` are the whole file.
std::string unifiedDiff(const std::string& path, const std::vector<DiffLine>& lines);

} // namespace incmap::inline cut
