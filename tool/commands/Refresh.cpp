#include "freshness/refresh/Refresh.h"

#include "doxygen/run/DoxygenRun.h"
#include "project/Discovery.h"
#include "project/Root.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Text.h"
#include "tool/Commands.h"

namespace incmap::inline tool {
namespace {

std::string describe(const Refreshed& docs) {
  return fmt::format("{} is {}: {} drawn, {} reused, {} removed{}.", docs.folder,
                     docs.inTheWay.empty() ? "fresh" : "redrawn",
                     counted(docs.graphsDrawn, "graph"), docs.graphsKept,
                     counted(docs.removed.size(), "leftover file"),
                     docs.kept.empty() ? "" : "; kept " + someOf(docs.kept));
}

/// What became of the old files comes first, since text shows only the first few messages.
Diagnostics accountFor(const Refreshed& docs) {
  Diagnostics all;
  const auto tell = [&](Severity severity, const std::vector<std::string>& paths,
                        std::string_view verb, std::string_view rest) {
    if (!paths.empty())
      all.push_back(
          {severity, fmt::format("{} {}{}", verb, someOf(paths), rest), docs.folder, 0, paths});
  };
  const std::string saved = fmt::format("until the next refresh, see {}", docs.savedIn);
  tell(Severity::Note, docs.removed, "removed", "; to undo that " + saved);
  tell(Severity::Warning, docs.replaced, "Doxygen wrote over",
       ", which may have been yours; to undo that " + saved);
  tell(Severity::Note, docs.kept, "kept", ", for lack of proof that Doxygen left it behind");
  tell(Severity::Warning, docs.inTheWay, "check will fail on",
       ", which it takes for Doxygen's; move that out of the folder, or delete it");
  llvm::append_range(all, docs.diagnostics);
  return all;
}

} // namespace

ExitStatus runRefresh(Invocation& invocation) {
  const ProjectSpec project = loadProject(invocation.options, invocation.git);
  const Config& config = project.config;
  std::vector<std::string> folders = config.docs;
  if (folders.empty())
    folders = {discoverDocs(project.root, config.doxyfile, project.tree).html};
  if (folders.front().empty())
    fail("",
         "no docs to refresh under {}: name Doxygen's html folder with --docs, or run Doxygen to "
         "draw the first ones",
         project.root);
  // One set of sources cannot be the right one for the docs of several versions.
  if (folders.size() > 1)
    fail("", "refresh takes one html folder, and {} are named; choose one with --docs",
         someOf(folders));

  requireNoLinkOut(config.docs.empty() ? folders.front() : project.docsAsWritten.front(),
                   invocation.tree);
  if (invocation.git.mounted().contains(openDocs(project, folders.front(), invocation.git)))
    fail(folders.front(), "is in git, where refresh cannot write; check that branch out with git "
                          "worktree add, and name its folder");

  const Options& options = invocation.options;
  FileCache files(project.tree, project.root);
  const Refreshed refreshed = refreshDocs(
      std::move(loadDocs(folders, invocation.tree, invocation.workers).front()),
      {config.doxyfile,
       findDoxygen(options.doxygen.empty() ? "doxygen" : options.doxygen, invocation.tree),
       project.cacheFolder, options.force, [&](const std::string& step) { invocation.say(step); }},
      files, invocation.workers);
  invocation.announce(refreshed.folder, describe(refreshed), accountFor(refreshed));
  return ExitStatus::Passed;
}

} // namespace incmap::inline tool
