// Markers.h - Finds Doxygen's commands, and Markdown's fences, in the text of a comment.
#pragma once

#include <string>
#include <string_view>

namespace incmap::inline doxygen {

/// A command without its backslash, or a fence.
struct Marker {
  std::string_view word; // Empty if there is none left.
  size_t start = 0;
  size_t end = 0;

  bool isFollowedBy(std::string_view characters, std::string_view text) const;
  /// What ends the block of literal text that it starts; empty if it starts none.
  std::string endOfBlock(std::string_view text) const;
  /// The rest of its line, or of the comment.
  std::string_view argument(std::string_view text) const;
};

/// The first at or after `from`.
Marker findMarker(std::string_view text, size_t from, bool withFences);

bool isDocComment(std::string_view comment);

} // namespace incmap::inline doxygen
