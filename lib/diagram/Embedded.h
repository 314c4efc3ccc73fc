// Embedded.h - Finds the diagrams that a document holds, and the headings that they stand under.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline diagram {

struct DiagramBlock {
  bool isMermaid = false;
  unsigned firstLine = 0;
  std::string text = {}; // Without the marks of the comment or the quotation round it.
  /// The anchors of the headings above it, from the outermost in.
  std::vector<std::string> anchors = {};
};

/// Fenced blocks of dot or Mermaid, and Doxygen's `\dot` blocks. Lines end in `\n`. Throws
/// InputError for one that is not closed.
std::vector<DiagramBlock> findDiagramBlocks(std::string_view text, const std::string& path);

/// The letters and digits in lower case, so that a heading equals its anchor on any site.
std::string anchorKey(std::string_view heading);

} // namespace incmap::inline diagram
