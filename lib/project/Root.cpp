#include "project/Root.h"

#include "config/Config.h"
#include "project/OwnPlaces.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/files/Checkout.h"

namespace incmap::inline project {

std::string findRoot(const Overrides& given, const SourceTree& tree) {
  if (!given.root.empty()) {
    if (!tree.isFolder(given.root))
      fail(given.root, "is not a folder; name the project's folder with --root");
    return tree.resolvedPath(given.root);
  }
  std::string here = tree.resolvedPath(".");
  for (std::string_view folder = here;; folder = parentOf(folder)) {
    if (tree.isFolder(joinPath(folder, ".")) && !tree.isAbsent(joinPath(folder, configName)))
      return std::string(folder);
    if (folder == "/")
      return here;
  }
}

SourceTree guardedDisk(const Overrides& given, const SourceTree& disk) {
  const std::string root = findRoot(given, disk);
  SourceTree tree =
      disk.guarded(std::make_shared<Trust>(findWorkTreeTop(root, disk).value_or(root)));
  for (const std::string& path : given.trusted) {
    if (tree.isAbsent(path) || tree.leavesCheckoutByLink(path))
      fail(path, "{}; give --trust the real path of a file or a folder",
           tree.isAbsent(path) ? "no such file or folder" : "leaves the checkout by a symlink");
    tree.trust().add(tree.resolvedPath(path));
  }
  for (const std::string& build : given.builds)
    trustNamedBuild(build, tree);
  for (const std::vector<std::string>& paths :
       {given.graphs, given.docs, {given.config, given.doxyfile}})
    for (const std::string& path : paths)
      trustNamedPath(path, tree);
  return tree;
}

void requireNoLinkOut(const std::string& path, const SourceTree& disk) {
  if (disk.leavesCheckoutByLink(path))
    fail(path, "a symlink in the checkout leads this path out of it, so incmap does not write "
               "there; remove the link, or name the real path");
}

} // namespace incmap::inline project
