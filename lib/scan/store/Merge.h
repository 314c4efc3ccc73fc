// Merge.h - Joins saved graphs, and says where the result is less than a scan of today's sources.
#pragma once

#include "scan/store/SavedGraph.h"
#include "source/FileCache.h"
#include "support/Diagnostic.h"
#include "support/Parallel.h"

namespace incmap::inline scan {

/// Throws InputError for an unusable file. A file given twice counts once.
SavedGraph loadGraphs(const std::vector<std::string>& paths, const std::string& root,
                      const SourceTree& tree);

SavedGraph mergeGraphs(std::vector<SavedGraph> parts);

Diagnostics findMissingShards(const std::vector<Shard>& shards);

/// One diagnostic if project files differ from those that were scanned, or shadow them.
Diagnostics findEditsSince(const IncludeGraph& graph, const std::string& graphName,
                           FileCache& files, const Workers& workers);

} // namespace incmap::inline scan
