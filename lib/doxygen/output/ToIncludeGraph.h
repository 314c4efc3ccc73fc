// ToIncludeGraph.h - The include graph that the docs themselves show, for audits without a build.
#pragma once

#include "doxygen/output/HtmlFolder.h"
#include "graph/IncludeGraph.h"
#include "support/Diagnostic.h"

namespace incmap::inline doxygen {

/// The files from the root of a map without edges to one of its nodes.
struct MapChain {
  std::vector<std::string> files;
  bool isProven = true; // By the map's order.
};

/// By the first file and the last.
using MapChains = std::map<std::pair<std::string, std::string>, MapChain>;

/// Files are named by display path; failing that, by the one source under `root` that has the
/// name; failing that, by base name. Where a map has no edges, a file that starts with
/// unknownFilePrefix leads from its root to its nodes. Warns of each graph that is unreadable.
IncludeGraph toIncludeGraph(const std::vector<PublishedDocs>& allDocs, const std::string& root,
                            const SourceTree& tree, Diagnostics& unreadable,
                            MapChains* chains = nullptr);

} // namespace incmap::inline doxygen
