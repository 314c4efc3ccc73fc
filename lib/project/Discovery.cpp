#include "project/Discovery.h"

#include "doxygen/config/DoxyfileSearch.h"
#include "doxygen/output/HtmlFolder.h"
#include "project/OwnPlaces.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/SourceTree.h"

namespace incmap::inline project {
namespace {

std::vector<std::string> subfoldersOf(const std::string& folder, const SourceTree& tree) {
  std::vector<std::string> folders;
  for (const FolderEntry& entry : tree.listFolder(folder).entries)
    if (entry.kind == PathKind::Folder && entry.name[0] != '.')
      folders.push_back(joinPath(folder, entry.name));
  return folders;
}

std::vector<std::string> nearbyFolders(const std::string& root, const SourceTree& tree) {
  std::vector<std::string> folders{root};
  const std::vector<std::string> children = subfoldersOf(root, tree);
  llvm::append_range(folders, children);
  for (const std::string& child : children)
    llvm::append_range(folders, subfoldersOf(child, tree));
  return folders;
}

} // namespace

std::vector<std::string> discoverBuilds(const std::string& root, bool beside,
                                        const SourceTree& tree) {
  std::vector<std::string> builds;
  const auto consider = [&](const std::string& folder, bool mustNameRoot) {
    const std::string database = joinPath(folder, "compile_commands.json");
    if (!tree.isFile(database) ||
        (mustNameRoot && !contains(tree.readBytes(database, limits::databaseBytes), root + "/")))
      return;
    // People link the database into the root for their editor.
    if (const std::string real(parentOf(tree.resolvedPath(database)));
        !llvm::is_contained(builds, real))
      builds.push_back(real);
  };
  for (const std::string& folder : nearbyFolders(root, tree))
    consider(folder, false);
  for (const std::string& sibling :
       beside ? subfoldersOf(std::string(parentOf(root)), tree) : std::vector<std::string>())
    if (contains(lowerCase(nameOf(sibling)), "build"))
      consider(sibling, true);
  return builds;
}

DiscoveredDocs discoverDocs(const std::string& root, const std::string& doxyfile,
                            const SourceTree& tree) {
  const std::vector<std::string> doxyfiles =
      doxyfile.empty() ? findDoxyfiles(root, tree) : std::vector{doxyfile};
  const auto isOwn = [&](const std::string& folder) {
    if (!isHtmlFolder(folder, tree))
      return false;
    trustIfOwnDocs(folder, root, tree);
    return tree.isTrusted(folder);
  };
  for (const std::string& path : doxyfiles) {
    try {
      for (const Doxyfile& reading : readFromEachFolder(path, root, tree))
        if (const std::string html = htmlFolderOf(reading); isOwn(html))
          return {tree.leavesCheckoutByLink(html) ? html : tree.resolvedPath(html), path};
    } catch (const InputError&) {
      if (!doxyfile.empty())
        throw;
    }
  }
  DiscoveredDocs found{"", doxyfiles.empty() ? "" : doxyfiles.front()};
  for (const std::string& folder : nearbyFolders(root, tree))
    for (const std::string& candidate : {folder, joinPath(folder, "html")})
      if (found.html.empty() && isOwn(candidate))
        found.html = candidate;
  return found;
}

} // namespace incmap::inline project
