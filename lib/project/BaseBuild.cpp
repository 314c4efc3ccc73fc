#include "project/BaseBuild.h"

#include "graph/Tables.h"
#include "project/OwnPlaces.h"
#include "scan/store/Merge.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Provenance.h"
#include "support/Text.h"
#include "support/files/ScratchFolder.h"
#include "support/process/ChildProcess.h"

#include <deque>
#include <filesystem>
#include <fstream>

namespace incmap::inline project {
namespace {

namespace fs = std::filesystem;

void writeFiles(const std::vector<GitFile>& files, const std::string& below, GitView& git) try {
  for (const bool links : {false, true}) { // Last, so that nothing is written through one.
    for (const GitFile& file : files) {
      if ((file.kind == GitKind::Symlink) != links || contains(file.path + "/", "/../"))
        continue;
      const fs::path path = below + file.path;
      fs::create_directories(file.kind == GitKind::Submodule ? path : path.parent_path());
      if (file.kind == GitKind::Submodule ||
          fs::canonical(path.parent_path()) != path.parent_path())
        continue;
      if (links) {
        fs::create_symlink(file.repository->read(file).view(), path);
      } else if (file.isFiltered && isCheckedOut(file, git.workTree())) {
        fs::copy_file(file.path, path);
      } else {
        if (!(std::ofstream(path, std::ios::binary) << file.repository->read(file).view()))
          fail(path.string(), "cannot write this copy of the base; check the space on the disk");
        fs::permissions(path, fs::perms::owner_all); // The command may run any of them.
      }
    }
  }
} catch (const fs::filesystem_error& error) {
  fail(error.path1().string(), "cannot write this copy of the base: {}; check TMPDIR",
       error.code().message());
}

} // namespace

SavedGraph loadBaseGraph(const std::vector<std::string>& paths, const std::string& commit,
                         const ProjectSpec& project) {
  for (const std::string& path : paths)
    trustNamedPath(path, project.tree);
  SavedGraph saved = loadGraphs(paths, project.root, project.tree);
  if (!saved.commit.empty() && saved.commit != commit)
    fail(paths.front(),
         "is not the build of the base, {}, but of {}; run incmap scan in a clean checkout of the "
         "base",
         abbreviated(commit),
         saved.commit == editedBuild ? "other build files" : abbreviated(saved.commit));
  if (const Diagnostics missing = findMissingShards(saved.shards); !missing.empty())
    fail(paths.front(), "lacks some shards of its scan; give each with --base-graph");
  return saved;
}

SavedGraph configureBase(const std::string& command, const std::string& commit,
                         const ProjectSpec& project, const Services& services) {
  // Each path is kept whole below the scratch folder, so that a build in ../build has its place.
  const ScratchFolder scratch;
  const std::string below = SourceTree::onDisk().resolvedPath(scratch.path());
  const GitRepository& repository = services.git.repository();
  writeFiles(repository.listCommit(commit), below, services.git);
  const std::string root = below + project.root;
  constexpr size_t linesShown = 8;
  std::deque<std::string> lastLines;
  const int status = runChild({"/bin/sh", "-c", command}, root, [&](std::string_view line) {
    lastLines.emplace_back(line);
    if (lastLines.size() > linesShown)
      lastLines.pop_front();
  });
  if (status != 0)
    fail("",
         "--base-configure ended with status {} in a copy of the base; mend the command, or give "
         "--base-graph. It ended: {}",
         status, join(lastLines, " | "));

  ProjectSpec base = project;
  base.root = root;
  base.tree = SourceTree::onDisk().guarded(std::make_shared<Trust>(below));
  for (const std::string& path : project.given.trusted)
    base.tree.trust().add(project.tree.resolvedPath(path));
  base.given.graphs.clear();
  base.given.staged = false;
  base.cacheFolder.clear();
  for (std::string& build : base.config.builds) {
    build = below + withoutDots(project.tree.absolutePath(build));
    if (base.tree.isAbsent(build))
      fail("",
           "--base-configure left nothing at {} in the copy of the base; have it configure that "
           "folder, by a relative path",
           relativePath(build, root));
  }
  Listener nobody;
  const StateGraph found = graphOf(base, todayOf(base, services.workers), std::nullopt,
                                   {services.workers, services.git, nobody});
  return parseGraph(writeGraph(found.saved, root), "", project.root);
}

SavedGraph withBuildsNamed(SavedGraph base, const std::vector<std::string>& todays,
                           const std::string& root) {
  IncludeGraph& graph = base.graph;
  if (todays.size() != graph.builds.size())
    return base;
  const auto folderOf = [&](const std::string& build) {
    return shortenPath(withoutDots(joinPath(root, build)), root);
  };
  for (const auto& [old, now] : llvm::zip(graph.builds, todays)) {
    if (llvm::is_contained(todays, old) || isUnder(root, withoutDots(joinPath(root, old))) ||
        isUnder(root, withoutDots(joinPath(root, now))))
      continue;
    const auto rename = [from = folderOf(old), to = folderOf(now)](std::string& path) {
      if (isUnder(path, from))
        path = to + path.substr(from.size());
    };
    for (File& file : graph.files)
      rename(file.path);
    for (SearchPath& path : graph.searchPaths)
      std::ranges::for_each(path.folders, rename);
    old = now;
  }
  sortTables(graph);
  return base;
}

} // namespace incmap::inline project
