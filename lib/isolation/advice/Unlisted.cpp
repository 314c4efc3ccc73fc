#include "isolation/advice/Unlisted.h"

#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline isolation {
namespace {

/// `real` is a file or a folder, named as the graph names files.
bool holdsUnownedFiles(const std::string& real, const IncludeGraph& graph,
                       const Ownership& ownership, const SourceTree& tree) {
  const auto isUnowned = [&](const File& file) {
    const FileId id = graph.files.idOf(file);
    return isUnder(file.path, real) && ownership.owner[id] == noId && !ownership.ignored[id];
  };
  if (std::ranges::any_of(graph.filesStartingWith(real), isUnowned))
    return true;
  // Outside the root, the graph has only what is included.
  return isAbsolute(real) &&
         (isCFamilyFile(real) ||
          std::ranges::any_of(tree.listFolder(real).entries, isCFamilyFile, &FolderEntry::name));
}

} // namespace

bool bearsOnRules(const std::string& unreadPath, const IncludeGraph& graph, const Policy& policy,
                  const Ownership& ownership) {
  // If a build had read it, that unit would be incomplete, so it can hide only latent chains.
  if (std::ranges::none_of(policy.rules,
                           [](const Rule& rule) { return rule.latent || rule.unbuilt; }))
    return false;
  const bool barsUnownedFiles = policy.bindsUnowned(unreadPath);
  if (const std::optional<FileId> file = graph.find(unreadPath))
    return !ownership.ignored[*file] &&
           (barsUnownedFiles || ownership.owner[*file] != noId ||
            std::ranges::count(graph.includes, *file, &Include::target) > 0);

  const std::vector<std::string_view> folders = split(unreadPath, '/');
  const auto mayLeadThere = [&](const Include& include) {
    return include.target == noId && !include.disabled && !ownership.ignored[include.file] &&
           llvm::is_contained(split(parentOf(include.spelling.text()), '/'), folders.back());
  };
  return !policy.ignoresFolder(unreadPath) &&
         (barsUnownedFiles || policy.mayOwnFilesIn(unreadPath) ||
          std::ranges::any_of(graph.includes, mayLeadThere));
}

Diagnostics findLinksOutOfComponents(const std::vector<std::string>& symlinks,
                                     const IncludeGraph& graph, const Policy& policy,
                                     const Ownership& ownership, const std::string& root,
                                     const SourceTree& tree) {
  Diagnostics links;
  for (const std::string& path : symlinks) {
    const bool looksOwned = tree.isFolder(joinPath(root, path))
                                ? policy.mayOwnFilesIn(path)
                                : isCFamilyFile(path) && policy.ownerOf(path) != noId &&
                                      !matchesAnyPath(policy.ignore, path);
    if (!looksOwned || nameOf(path).starts_with('.'))
      continue;
    const std::string real = shortenPath(tree.resolvedPath(joinPath(root, path)), root);
    if (holdsUnownedFiles(real, graph, ownership, tree))
      links.push_back(
          {Severity::Warning,
           "no rule covers what this symlink leads to, as files count where they really lie; " +
               (isAbsolute(real) ? "choose a --root that holds " + real
                                 : "add " + real + " to a component or to ignore"),
           path});
  }
  return links;
}

} // namespace incmap::inline isolation
