// Diagram.h - The nodes and arrows of a picture that people drew, or that CMake wrote.
//
// A diagram may be a rule, so an arrow that is passed over would permit too little or go stale
// unseen. Each reader therefore either understands all of its text or names the line where it
// stopped. Nothing here knows about components.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline diagram {

struct Diagram {
  struct Node {
    std::string id;
    std::string label = {}; // As a reader sees it, without markup. Empty if it has none.
    unsigned line = 0;      // Where it first appears.
    std::string shape = {}; // As dot names it.
    bool isBox = false;     // A subgraph, which is drawn round its members.
    std::vector<size_t> members = {};
  };

  /// It runs as it is drawn. One with two heads is two arrows, and an invisible one is none.
  struct Arrow {
    size_t from = 0; // Places in `nodes`.
    size_t to = 0;
    unsigned line = 0;
    std::string style = {}; // As dot names it.
    bool hasHead = true;
  };

  std::vector<Node> nodes;
  std::vector<Arrow> arrows; // In the order of their lines.
};

/// Reads a dot or Mermaid file, or a block in Markdown or in a Doxygen comment. `heading` picks
/// among several blocks. Throws InputError.
Diagram readDiagram(std::string_view text, std::string_view heading, const std::string& path);

/// `text` starts on the line `firstLine` of the file.
Diagram parseDot(std::string_view text, unsigned firstLine, const std::string& path);
Diagram parseMermaid(std::string_view text, unsigned firstLine, const std::string& path);

/// Drops tags, decodes entities such as `&amp;` and `&#38;`, and joins lines with spaces.
std::string plainLabel(std::string_view label, bool hasTags);

/// Throws InputError if one statement would bring the arrows to more than the limit.
void requireRoomForArrows(size_t count, const std::string& path, unsigned line);

} // namespace incmap::inline diagram
