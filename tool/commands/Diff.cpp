#include "change/GraphDiff.h"
#include "project/BranchDocs.h"
#include "project/Root.h"
#include "report/commands/DiffOutput.h"
#include "scan/store/Merge.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "tool/Commands.h"

namespace incmap::inline tool {
namespace {

/// A scan that missed something cannot show that it stayed the same.
void addGaps(const SavedGraph& saved, const std::string& path, Diagnostics& gaps) {
  Diagnostics all = summariseUnits(saved.graph).diagnostics;
  llvm::append_range(all, findMissingShards(saved.shards));
  for (const Diagnostic& each : all)
    if (each.gap != Gap::None)
      gaps.push_back({each.severity, each.message, path, 0, each.details, each.gap});
}

DocsChange diffTwo(const std::string& before, const std::string& after, const std::string& root,
                   const Invocation& invocation) {
  const SourceTree& tree = invocation.tree;
  const auto isSaved = [&](const std::string& path) {
    return tree.isFile(path) && looksLikeSavedGraph(tree.readText(path, limits::databaseBytes));
  };
  const bool comparesSaved = isSaved(before);
  if (comparesSaved != isSaved(after) && !tree.isAbsent(before) && !tree.isAbsent(after))
    fail(comparesSaved ? before : after,
         "is a saved graph, and the other side is not; to hold docs against it, use check --graph");
  if (!comparesSaved && !isSaved(after))
    return diffPaths(before, after, tree, invocation.workers);
  const SavedGraph old = loadGraphs({before}, root, tree);
  const SavedGraph now = loadGraphs({after}, root, tree);
  DocsChange change = diffIncludeGraphs(old.graph, now.graph);
  addGaps(old, before, change.unreadable);
  addGaps(now, after, change.unreadable);
  return change;
}

} // namespace

ExitStatus runDiff(Invocation& invocation) {
  const std::string root = findRoot(invocation.options, invocation.tree);
  std::vector<std::string> paths = invocation.options.operands;
  for (std::string& path : paths)
    path = mountDocs(path, invocation.tree.resolvedPath("."), root, invocation.git);
  const DocsChange change = paths.size() == 1 ? diffPatch(paths[0], invocation.tree)
                                              : diffTwo(paths[0], paths[1], root, invocation);
  invocation.emit(invocation.wantsJson() ? diffAsJson(change)
                                         : diffAsText(change, invocation.style()));
  if (!change.graphs.empty())
    return ExitStatus::Failed;
  return change.unreadable.empty() ? ExitStatus::Passed : ExitStatus::Incomplete;
}

} // namespace incmap::inline tool
