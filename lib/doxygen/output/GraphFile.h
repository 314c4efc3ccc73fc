// GraphFile.h - Whatever one file holds: a map, SVG or dot text, or a diff of such files.
#pragma once

#include "doxygen/output/PublishedGraph.h"
#include "support/files/SourceTree.h"

namespace incmap::inline doxygen {

/// One graph before and after. A side is empty if the diff creates or deletes the file.
struct PatchedGraph {
  std::optional<PublishedGraph> before;
  std::optional<PublishedGraph> after;
  std::string folder = {};
};

struct Patch {
  std::vector<PatchedGraph> changes;
  std::vector<std::string> unreadable; // Paths of graph files of which the diff shows too little.
};

bool isPatch(std::string_view text);
/// Unified, also with its line breaks lost. Passes over files that are not include graphs.
Patch readPatch(std::string_view text, const std::string& path);

/// Goes by content. Takes the graph's name from a title line above it, else from `path`.
PublishedGraph readGraph(std::string_view text, const std::string& path);

/// A diff gives the old graph, then the new. Throws InputError if there is none.
std::vector<PublishedGraph> readGraphFile(const std::string& path, const SourceTree& tree);

/// False for class, directory and call graphs.
bool isIncludeGraph(const PublishedGraph& graph);

} // namespace incmap::inline doxygen
