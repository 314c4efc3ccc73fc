// State.h - One state of a project, such as the disk or a commit, and the stage that reads its
// graph.
//
// A state carries its own files and builds, so every state goes through the same stages.
#pragma once

#include "project/ProjectSpec.h"
#include "project/Services.h"
#include "scan/UnitSummary.h"
#include "scan/store/LexedCache.h"
#include "scan/uncompiled/Uncompiled.h"

#include <future>

namespace incmap::inline project {

struct StateBuilds {
  std::vector<std::string> paths;
  std::vector<std::string> savedGraphs;
  /// Those of `paths`. Deferred, so that they can be read while the files are listed.
  std::shared_future<std::vector<CompileCommand>> commands;
  /// The commands are another state's, so it is no mistake if none fits this one.
  bool areBorrowed = false;
  std::shared_ptr<const SavedGraph> ownGraph = {}; // One that is known to fit the state.
};

struct State {
  std::shared_ptr<FileCache> files;
  /// The files as the builds name them. Borrowed commands may name a file by a later path.
  std::shared_ptr<FileCache> buildFiles;
  StateBuilds builds;
  std::string cacheName = {}; // Keeps its caches apart from today's, which have no name.
  std::shared_ptr<LexedCache> lexed = {}; // Where lexed files outlast the run, if anywhere.
  std::shared_ptr<Digests> digests = {};  // Shared with other states; null for the cache's.
  bool hasWholeInput = false;             // As in ScanRequest.
  bool isWeighed = false; // Its graph is as ever, and the same scan gives StateGraph::whole.
};

/// The disk, or the revision that the spec names, with the spec's builds.
State todayOf(const ProjectSpec& project, const Workers& workers);

/// With these folders at the end of each command's search path.
State withSearchFolders(State state, const std::vector<std::string>& folders);

struct StateGraph {
  SavedGraph saved;
  std::optional<UnitSummary> units; // Empty if there is no build.
  Diagnostics diagnostics;          // Of the builds.
  Diagnostics unread; // A gap for each file or folder that could not be searched for includes.
  /// For a state that is weighed: all that its commands read.
  IncludeGraph whole;

  const IncludeGraph& graph() const { return saved.graph; }
};

/// Scans the builds and merges in the saved graphs. With `uncompiled`, it then adds the includes
/// that no unit takes.
StateGraph graphOf(const ProjectSpec& project, const State& state,
                   std::optional<UncompiledRequest> uncompiled, const Services& services);

/// The same, for a question such as `why`, which only warns of the files that it could not search.
StateGraph graphForQuestion(const ProjectSpec& project, const State& state,
                            const UncompiledRequest& uncompiled, const Services& services);

/// Writes to the cache what has been lexed so far.
void storeLexed(const State& state, Listener& listener);

} // namespace incmap::inline project
