// LineKinds.h - Which lines of a file are directives, which are code, and which are neither.
//
// LexedFile knows where a directive starts. An edit must also know where it ends, past any spliced
// lines and trailing comments.
#pragma once

#include <string>
#include <vector>

namespace incmap::inline cut {

struct ClassifiedLine {
  std::string_view text; // With its line ending.
  bool hasCode = false;
  unsigned directiveEnd = 0; // If a directive starts here, its last line.
  size_t hashColumn = 0;     // 0-based.
};

/// By line number, so the first item stands for nothing. The views are into `text`.
std::vector<ClassifiedLine> classifyLines(const std::string& text);

} // namespace incmap::inline cut
