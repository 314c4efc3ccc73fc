// ScanCache.h - The last scan of a project, with every answer that the disk gave it.
//
// An edited project file costs the units that reach it. So does a header that appears or goes: a
// lookup can meet it only by spelling its name, so the files that spell that name count as edited.
// A change that cannot be laid at a project file, such as an edited system header, costs the whole
// scan. That is rare, and it spares keeping a list of files and failed lookups for each unit.
#pragma once

#include "graph/IncludeGraph.h"
#include "scan/preprocess/SoughtNames.h"
#include "scan/store/CacheFile.h"
#include "support/Packing.h"
#include "support/Parallel.h"

namespace incmap::inline scan {

struct CachedScan {
  IncludeGraph graph; // Empty if there is nothing to trust.
  FileSet edited;
  SoughtNames sought; // By its units.
  /// Whether storing it again would spare the next run some reading.
  bool hasOldFacts = false;
};

class ScanCache {
public:
  /// `name` tells this scan from those of other projects and builds.
  ScanCache(std::string folder, const std::string& name, FileCache& files)
      : file_(std::move(folder), name), files_(files) {}

  CachedScan load(const Workers& workers);
  /// Returns what went wrong, if anything.
  std::string store(const IncludeGraph& graph, const SoughtNames& sought);

private:
  CacheFile file_;
  FileCache& files_;
};

} // namespace incmap::inline scan
