// PublishedGraph.h - The include graph that the docs themselves show, for audits without a build.
#pragma once

#include "doxygen/Docs.h"
#include "graph/Diagnostic.h"

namespace incmap {

/// Files are named by display path; failing that, by the one source under `root` that has the
/// name; failing that, by base name. Where a map has no edges, a file that starts with
/// unknownFilePrefix leads from its root to its nodes. Warns of each graph that is unreadable.
IncludeGraph publishedGraph(const std::vector<Docs>& allDocs, const std::string& root,
                            Diagnostics& unreadable);

} // namespace incmap
