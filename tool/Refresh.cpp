#include "freshness/refresh/Refresh.h"

#include "config/Discovery.h"
#include "doxygen/run/DoxygenRun.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Text.h"
#include "tool/Commands.h"

#include <ostream>

namespace incmap {
namespace {

std::string describe(const Refreshed& docs) {
  return fmt::format("{} is fresh: {} drawn, {} reused, {} removed{}.", docs.folder,
                     counted(docs.graphsDrawn, "graph"), docs.graphsKept,
                     counted(docs.filesRemoved, "leftover file"),
                     docs.carriedOver.empty() ? "" : "; kept " + someOf(docs.carriedOver));
}

} // namespace

ExitStatus runRefresh(Invocation& invocation) {
  Workspace workspace(invocation);
  const Config& config = workspace.config;
  std::vector<std::string> folders = config.docs;
  if (folders.empty())
    folders = {discoverDocs(workspace.root(), config.doxyfile, workspace.tree()).html};
  if (folders.front().empty())
    fail("",
         "no docs to refresh under {}: name Doxygen's html folder with --docs, or run Doxygen to "
         "draw the first ones",
         workspace.root());
  // One set of sources cannot be the right one for the docs of several versions.
  if (folders.size() > 1)
    fail("", "refresh takes one html folder, and {} are named; choose one with --docs",
         someOf(folders));

  if (invocation.git.mounted().contains(workspace.openDocs(folders.front())))
    fail(folders.front(), "is in git, where refresh cannot write; check that branch out with git "
                          "worktree add, and name its folder");

  const Options& options = invocation.options;
  const auto say = [&](const std::string& step) {
    invocation.streams.err << "incmap: " << printable(step) << '\n' << std::flush;
  };
  const Refreshed refreshed = refreshDocs(
      std::move(loadDocs(folders, invocation.tree, invocation.workers).front()),
      {config.doxyfile,
       findDoxygen(options.doxygen.empty() ? "doxygen" : options.doxygen, invocation.tree),
       options.force, say},
      workspace.files, invocation.workers);
  invocation.announce(refreshed.folder, describe(refreshed), refreshed.diagnostics);
  return ExitStatus::Passed;
}

} // namespace incmap
