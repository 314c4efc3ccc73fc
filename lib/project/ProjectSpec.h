// ProjectSpec.h - All that the caller, the configuration and discovery decide about a project.
//
// A spec is a value, and no stage changes it. A step that decides more returns a new one.
#pragma once

#include "config/Config.h"
#include "isolation/Baseline.h"
#include "project/GitView.h"
#include "scan/Scan.h"

namespace incmap::inline project {

struct ProjectSpec {
  Overrides given;
  SourceTree tree;
  std::string root;
  std::string configPath = {};                 // Empty if there is none.
  Config config = {};                          // With `given` applied.
  std::string cacheFolder = {};                // Empty for no cache.
  std::vector<std::string> docsAsWritten = {}; // Those of `config` have their symlinks resolved.
  bool configuresDocs = false;
  /// False if `given` leaves out some that the configuration names.
  bool usesConfiguredBuilds = true;
  bool usesConfiguredDocs = true;

  /// Whether a build or a saved graph is named.
  bool hasBuild() const { return !config.builds.empty() || !given.graphs.empty(); }
  ScanRequest scanRequest() const;
  /// Beside the configuration.
  std::string baselinePath() const;
  /// The same, as findings name files.
  std::string baselineInRoot() const;
  /// Empty if there is no such file.
  Baseline readBaseline() const;
};

ProjectSpec loadProject(const Overrides& given, GitView& git);

/// Takes a compile_commands.json from the root or its build/ folder, if no build is named.
ProjectSpec withDiscoveredBuild(ProjectSpec project);
/// The same, but throws InputError, saying that `purpose` needs a build, if there is still none.
ProjectSpec withRequiredBuild(ProjectSpec project, std::string_view purpose);

/// Returns where to read one of the docs' paths: the same path, unless it is REV:PATH.
std::string openDocs(const ProjectSpec& project, const std::string& path, GitView& git);

} // namespace incmap::inline project
