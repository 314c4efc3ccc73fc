// GraphFile.h - Whatever one file holds: a map, SVG or dot text, or a diff of such files.
#pragma once

#include "doxygen/Picture.h"

namespace incmap {

/// One graph before and after. A side is empty if the diff creates or deletes the file.
struct PictureChange {
  std::optional<Picture> before;
  std::optional<Picture> after;
};

struct Patch {
  std::vector<PictureChange> changes;
  std::vector<std::string> unreadable; // Graph files of which the diff shows too little.
};

bool isPatch(std::string_view text);
/// Unified, also with its line breaks lost. Passes over files that are not include graphs.
Patch readPatch(std::string_view text, const std::string& path);

/// Goes by content. Takes the graph's name from a title line above it, else from `path`.
Picture readPicture(std::string text, const std::string& path);

/// A diff gives the old graph, then the new. Throws InputError if there is none.
std::vector<Picture> readGraphFile(const std::string& path);

/// False for class, directory and call graphs.
bool isIncludeGraph(const Picture& picture);

} // namespace incmap
