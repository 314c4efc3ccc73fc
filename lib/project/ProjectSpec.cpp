#include "project/ProjectSpec.h"

#include "project/BranchDocs.h"
#include "project/OwnPlaces.h"
#include "project/Root.h"
#include "scan/store/CacheFile.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline project {
namespace {

bool namesAll(const std::vector<std::string>& given, const std::vector<std::string>& configured,
              const SourceTree& tree) {
  const auto placeOf = [&](const std::string& path) {
    const std::string real = tree.resolvedPath(path);
    return nameOf(real) == "compile_commands.json" ? std::string(parentOf(real)) : real;
  };
  return std::ranges::all_of(configured, [&](const std::string& path) {
    return std::ranges::count(given, placeOf(path), placeOf) > 0;
  });
}

void trustInputs(const ProjectSpec& project) {
  const SourceTree& tree = project.tree;
  const Config& config = project.config;
  // A configuration that the user keeps outside the checkout speaks for the user.
  if (!project.configPath.empty() &&
      !tree.trust().isInCheckout(tree.resolvedPath(project.configPath))) {
    for (const std::string& build : config.builds)
      trustNamedBuild(build, tree);
    for (const std::vector<std::string>& paths :
         {config.docs, {config.doxyfile, project.baselinePath()}})
      for (const std::string& path : paths)
        trustNamedPath(path, tree);
  }
  for (const std::string& build : config.builds)
    trustIfOwnBuild(build, tree);
  for (const std::string& docs : config.docs)
    trustIfOwnDocs(docs, project.root, tree);
  trustIfOwnDoxyfile(config.doxyfile, project.root, tree);
}

/// A single graph file keeps its own name, which tells what kind of graph it holds.
std::string resolvedDocs(const std::string& path, const SourceTree& tree) {
  if (tree.isAbsent(path))
    return path;
  const std::string place =
      joinPath(tree.resolvedPath(parentOf(tree.absolutePath(path))), nameOf(path));
  return tree.isFolder(place) ? tree.resolvedPath(place) : place;
}

CommandEdits withGivenEdits(CommandEdits edits, const Overrides& given, const SourceTree& tree) {
  llvm::append_range(edits.addFlags, given.addFlags);
  llvm::append_range(edits.removeFlags, given.removeFlags);
  for (const std::string& remap : given.remaps) {
    const size_t equals = remap.find('=');
    if (equals == 0 || equals == std::string::npos)
      fail("", "--remap takes OLD=NEW, such as /workspace=., not '{}'", remap);
    edits.remaps.insert(
        edits.remaps.begin(),
        makeRemap(remap.substr(0, equals), remap.substr(equals + 1), tree.resolvedPath("."), tree));
  }
  std::ranges::stable_sort(edits.remaps, std::greater(),
                           [](const auto& remap) { return remap.first.size(); });
  return edits;
}

std::string cacheFolderOf(const Overrides& given, const GitView& git) {
  if (given.noCache)
    return "";
  if (given.cacheDir.empty())
    return defaultCacheFolder();
  requireNoLinkOut(given.cacheDir, git.workingTree());
  return git.tree().absolutePath(given.cacheDir);
}

} // namespace

ProjectSpec loadProject(const Overrides& given, GitView& git) {
  const SourceTree& tree = git.tree();
  ProjectSpec project{
      .given = given, .tree = tree, .root = findRoot(given, tree), .configPath = given.config};
  Config& config = project.config;
  if (const std::string usual = joinPath(project.root, configName);
      given.config.empty() && !tree.isAbsent(usual))
    project.configPath = shortenPath(usual, tree.resolvedPath("."));
  if (const std::string& path = project.configPath; !path.empty())
    config = parseConfig(tree.readText(path, limits::settingsBytes), path, project.root, tree);

  const bool namesBuilds = !given.builds.empty() || !given.graphs.empty();
  project.configuresDocs = !config.docs.empty();
  project.usesConfiguredDocs = given.docs.empty() || namesAll(given.docs, config.docs, tree);
  project.usesConfiguredBuilds = !namesBuilds || namesAll(given.builds, config.builds, tree);
  if (namesBuilds)
    config.builds = given.builds;
  if (!given.docs.empty())
    config.docs = given.docs;
  if (!given.doxyfile.empty())
    config.doxyfile = given.doxyfile;
  for (const std::vector<std::string>& paths :
       {config.docs, config.builds, given.graphs, {config.doxyfile}})
    for (const std::string& path : paths)
      git.fillIn(path);
  trustInputs(project);
  project.docsAsWritten = config.docs;
  for (std::string& path : config.docs)
    path = resolvedDocs(path, tree);
  config.failOnDivergence |= given.failOnDivergence;
  config.commands = withGivenEdits(std::move(config.commands), given, tree);
  project.cacheFolder = cacheFolderOf(given, git);
  return project;
}

ProjectSpec withDiscoveredBuild(ProjectSpec project) {
  for (const std::string& folder : {project.root, joinPath(project.root, "build")})
    if (!project.hasBuild() && project.tree.isFile(joinPath(folder, "compile_commands.json"))) {
      project.config.builds = {folder};
      trustIfOwnBuild(folder, project.tree);
    }
  return project;
}

ProjectSpec withRequiredBuild(ProjectSpec project, std::string_view purpose) {
  project = withDiscoveredBuild(std::move(project));
  if (!project.hasBuild())
    fail("",
         "{} needs compile commands, and there is no compile_commands.json in {} or its build "
         "folder; name one with -p",
         purpose, project.root);
  return project;
}

std::string openDocs(const ProjectSpec& project, const std::string& path, GitView& git) {
  const std::string& root = project.root;
  if (!project.tree.isAbsent(path))
    return path;
  if (!project.given.docs.empty())
    return mountDocs(path, project.tree.resolvedPath("."), root, git);
  const std::string written = shortenPath(path, root);
  const std::string place = mountDocs(written, root, root, git);
  return place == written ? path : place;
}

ScanRequest ProjectSpec::scanRequest() const {
  ScanRequest request;
  request.buildPaths = config.builds;
  request.commands = config.commands;
  for (const std::string& list : given.queryDriver)
    for (const std::string_view pattern : split(list, ','))
      request.query.patterns.emplace_back(pattern);
  request.query.asksInstalled = !given.noQueryDriver;
  for (const std::string& build : config.builds)
    for (const std::string& database : {build, joinPath(build, "compile_commands.json")})
      if (tree.isFile(database))
        request.query.buildFolders.emplace_back(parentOf(tree.resolvedPath(database)));
  if (!cacheFolder.empty()) {
    request.query.recall = [folder = cacheFolder](const std::string& key) {
      return std::string(CacheFile(folder, "compiler " + key).read());
    };
    request.query.remember = [folder = cacheFolder](const std::string& key,
                                                    std::string_view answer) {
      CacheFile(folder, "compiler " + key).write(answer); // The scan's own write tells of a fault.
    };
  }
  request.fullPreprocessing = given.fullPreprocessing;
  request.thirdPartyHeaders = config.policy.thirdPartyHeaders();
  request.cacheFolder = cacheFolder;
  if (!given.shard.empty()) {
    constexpr unsigned mostShards = 10'000;
    const std::vector<std::string_view> parts = split(given.shard, '/');
    request.shardIndex = parseNumber(parts.front()).value_or(0);
    request.shardCount = parseNumber(parts.back()).value_or(0);
    if (parts.size() != 2 || request.shardIndex < 1 || request.shardIndex > request.shardCount ||
        request.shardCount > mostShards)
      fail("", "--shard takes I/N with I from 1 to N, such as 2/4, not '{}'", given.shard);
  }
  return request;
}

std::string ProjectSpec::baselinePath() const {
  return joinPath(configPath.empty() ? root : parentOf(configPath), baselineName);
}

std::string ProjectSpec::baselineInRoot() const {
  return shortenPath(tree.resolvedPath(baselinePath()), root);
}

Baseline ProjectSpec::readBaseline() const {
  const std::string path = baselinePath();
  return tree.isAbsent(path) ? Baseline()
                             : parseBaseline(tree.readText(path, limits::settingsBytes), path);
}

} // namespace incmap::inline project
