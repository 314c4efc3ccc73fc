// Scan.h - Compile commands in, the compiled graph out.
//
// - preprocess/: from one unit to the includes that it takes.
// - uncompiled/, unseen/: the includes that no unit takes, and those that a build may hide.
// - store/: the cache, saved graphs and shards, which spare doing that again.
#pragma once

#include "commands/CompileCommands.h"
#include "commands/compiler/DriverQuery.h"
#include "scan/store/SavedGraph.h"
#include "source/FileCache.h"
#include "support/Diagnostic.h"
#include "support/Parallel.h"

namespace incmap::inline scan {

struct ScanRequest {
  std::vector<std::string> buildPaths;
  CommandEdits commands;
  QueryPolicy query;
  bool fullPreprocessing = false;
  /// Policy::thirdPartyHeaders(). If there are any, all includes outside the root are kept.
  std::vector<std::string> thirdPartyHeaders;
  /// Keeps those in any case, and the header that the compiler reads unasked: all that -M lists.
  bool hasWholeInput = false;
  unsigned shardIndex = 1; // 1-based.
  unsigned shardCount = 1;
  std::string cacheFolder; // Empty for no cache.
  std::string cacheName;   // Keeps the cache of another state of the same builds apart.

  bool keepsOutsideIncludes() const { return hasWholeInput || !thirdPartyHeaders.empty(); }
};

/// How the units were done. Unlike the graph, this differs from run to run.
struct ScanEffort {
  size_t cached = 0;
  size_t fast = 0;
  size_t full = 0;
  std::map<Obstacle, size_t> obstacles; // With how many units each sent to full preprocessing.
};

struct ScanResult {
  SavedGraph compiled;
  ScanEffort effort;
  std::string cacheProblem; // Why the cache could not be written.
};

/// `commands` are those of the request's builds.
ScanResult scanCommands(const ScanRequest& request, std::vector<CompileCommand> commands,
                        FileCache& files, const Workers& workers);
/// The same, but throws InputError if no unit touches the project.
ScanResult scanBuilds(const ScanRequest& request, std::vector<CompileCommand> commands,
                      FileCache& files, const Workers& workers);

} // namespace incmap::inline scan
