#include "project/OwnPlaces.h"

#include "commands/CompileDatabase.h"
#include "doxygen/config/Settings.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <set>

namespace incmap::inline project {
namespace {

void trustUnlessAbove(const std::string& real, const SourceTree& tree) {
  if (!isUnder(tree.trust().checkout(), real))
    tree.trust().add(real);
}

std::string databaseAt(const std::string& path, const SourceTree& tree) {
  return tree.isFolder(path) ? joinPath(path, "compile_commands.json") : path;
}

void trustBuild(const std::string& database, const SourceTree& tree) {
  trustUnlessAbove(std::string(parentOf(database)), tree);
  tree.trust().add(database);
}

bool compilesCheckout(const std::string& path, const SourceTree& tree) {
  const FileContent text = decodeText(tree.readBytes(path, limits::databaseBytes), path);
  if (contains(text, tree.trust().checkout() + "/"))
    return true;
  const Database database(text, path);
  for (size_t index = 0; index < database.size(); ++index)
    if (const DatabaseEntry entry = database.entry(index); tree.trust().isInCheckout(
            tree.resolvedPath(joinPath(joinPath(parentOf(path), entry.directory), entry.file))))
      return true;
  return false;
}

/// From the names of pages and graphs, in lower case.
std::set<std::string> subjectsOf(const std::vector<std::string>& docs) {
  std::set<std::string> subjects;
  for (const std::string& path : docs) {
    const std::string_view page = withoutSourceSuffix(stemOf(path));
    if (const std::string name =
            decodePageName(directionOfGraphName(page) ? pageOfGraphName(page) : page).name;
        isCFamilyFile(name))
      subjects.insert(lowerCase(nameOf(name)));
  }
  return subjects;
}

} // namespace

void trustNamedPath(const std::string& path, const SourceTree& tree) {
  if (!path.empty() && !tree.leavesCheckoutByLink(path))
    tree.trust().add(tree.resolvedPath(path));
}

void trustNamedBuild(const std::string& path, const SourceTree& tree) {
  if (!tree.leavesCheckoutByLink(databaseAt(path, tree)))
    trustBuild(tree.resolvedPath(databaseAt(path, tree)), tree);
}

void trustIfOwnBuild(const std::string& path, const SourceTree& tree) {
  const std::string database = tree.resolvedPath(databaseAt(path, tree));
  try {
    if (!tree.isTrusted(database) && compilesCheckout(database, tree))
      trustBuild(database, tree);
  } catch (const InputError&) {
    return; // Whoever reads it next says why.
  }
}

void trustIfOwnDocs(const std::string& path, const std::string& root, const SourceTree& tree) {
  const std::string html = joinPath(path, "html");
  const std::string real = tree.resolvedPath(tree.isFolder(html) ? html : path);
  if (tree.isTrusted(real))
    return;
  const std::set<std::string> subjects = subjectsOf(
      tree.isFolder(real) ? tree.listTree(real, isOutputSubfolder).files : std::vector{real});
  std::set<std::string> found;
  for (const std::string& file : tree.listSources(root).files)
    if (std::string name = lowerCase(nameOf(file)); subjects.contains(name))
      found.insert(std::move(name));
  if (2 * found.size() > subjects.size())
    trustUnlessAbove(real, tree);
}

void trustIfOwnDoxyfile(const std::string& path, const std::string& root, const SourceTree& tree) {
  if (path.empty() || tree.isTrusted(path))
    return;
  const std::string real = tree.resolvedPath(path);
  const auto isInCheckout = [&](const std::string& input) {
    return !tree.isAbsent(input) && tree.trust().isInCheckout(tree.resolvedPath(input));
  };
  try {
    const FileContent text = decodeText(tree.readBytes(real, limits::settingsBytes), real);
    for (const std::string& folder : {std::string(parentOf(real)), root})
      if (std::ranges::any_of(pathsIn(parseDoxyfile(text, real, folder, root, tree), "INPUT"),
                              isInCheckout))
        tree.trust().add(real);
  } catch (const InputError&) {
    return; // Whoever reads it next says why.
  }
}

} // namespace incmap::inline project
