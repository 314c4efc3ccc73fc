#include "config/Discovery.h"

#include "doxygen/config/Settings.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap {
namespace {

bool isHtmlFolder(const std::string& folder) {
  return isFile(joinPath(folder, "doxygen.css"));
}

std::vector<std::string> subfoldersOf(const std::string& folder) {
  std::vector<std::string> folders;
  for (const FolderEntry& entry : listFolder(folder))
    if (entry.kind == PathKind::Folder && entry.name[0] != '.')
      folders.push_back(joinPath(folder, entry.name));
  return folders;
}

std::vector<std::string> nearbyFolders(const std::string& root) {
  std::vector<std::string> folders{root};
  const std::vector<std::string> children = subfoldersOf(root);
  append(folders, children);
  for (const std::string& child : children)
    append(folders, subfoldersOf(child));
  return folders;
}

} // namespace

std::vector<std::string> discoverBuilds(const std::string& root, bool beside) {
  std::vector<std::string> builds;
  const auto consider = [&](const std::string& folder, bool mustNameRoot) {
    const std::string database = joinPath(folder, "compile_commands.json");
    if (!isFile(database) ||
        (mustNameRoot && !contains(readText(database, limits::databaseBytes), root + "/")))
      return;
    // People link the database into the root for their editor.
    if (const std::string real(parentOf(resolvedPath(database))); !has(builds, real))
      builds.push_back(real);
  };
  for (const std::string& folder : nearbyFolders(root))
    consider(folder, false);
  for (const std::string& sibling :
       beside ? subfoldersOf(std::string(parentOf(root))) : std::vector<std::string>())
    if (contains(lowerCase(nameOf(sibling)), "build"))
      consider(sibling, true);
  return builds;
}

DiscoveredDocs discoverDocs(const std::string& root, const std::string& doxyfile) {
  const std::vector<std::string> doxyfiles =
      doxyfile.empty() ? findDoxyfiles(root) : std::vector{doxyfile};
  for (const std::string& path : doxyfiles) {
    try {
      for (const Doxyfile& reading : readFromEachFolder(path, root))
        if (isHtmlFolder(htmlFolderOf(reading)))
          return {htmlFolderOf(reading), path};
    } catch (const InputError&) {
      if (!doxyfile.empty())
        throw;
    }
  }
  DiscoveredDocs found{"", doxyfiles.empty() ? "" : doxyfiles.front()};
  for (const std::string& folder : nearbyFolders(root))
    for (const std::string& candidate : {folder, joinPath(folder, "html")})
      if (found.html.empty() && isHtmlFolder(candidate))
        found.html = candidate;
  return found;
}

} // namespace incmap
