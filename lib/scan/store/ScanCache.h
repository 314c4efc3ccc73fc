// ScanCache.h - The last scan of a project, with every answer that the disk gave it.
//
// File times play no part. An edited project file costs the units that reach it. Any other change,
// such as a header that appears or a system header that differs, costs the whole scan: that is
// rare, and it spares keeping a list of files and failed lookups for each unit.
#pragma once

#include "graph/IncludeGraph.h"
#include "source/FileCache.h"
#include "support/Parallel.h"

namespace incmap {

struct CachedScan {
  IncludeGraph graph; // Empty if there is nothing to trust.
  FileSet edited;
};

class ScanCache {
public:
  /// `name` tells this scan from those of other projects and builds.
  ScanCache(std::string folder, const std::string& name, FileCache& files);

  CachedScan load(const Workers& workers);
  /// Returns what went wrong, if anything; a scan does not fail for want of a cache.
  std::string store(const IncludeGraph& graph);

private:
  std::string folder_;
  std::string path_;
  FileCache& files_;
};

/// $XDG_CACHE_HOME/incmap or ~/.cache/incmap; empty if the user has neither.
std::string defaultCacheFolder();

} // namespace incmap
