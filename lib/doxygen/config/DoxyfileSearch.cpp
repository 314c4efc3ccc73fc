#include "doxygen/config/DoxyfileSearch.h"

#include "doxygen/config/Settings.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {

std::string htmlFolderOf(const Doxyfile& doxyfile, const SourceTree& tree) {
  const std::string html = doxyfile.text("HTML_OUTPUT");
  return tree.resolvedPath(joinPath(joinPath(doxyfile.runFolder, doxyfile.text("OUTPUT_DIRECTORY")),
                                    html.empty() ? "html" : html));
}

std::vector<std::string> findDoxyfiles(const std::string& root, const SourceTree& tree) {
  const auto depthOf = [](const std::string& path) { return std::ranges::count(path, '/'); };
  std::vector<std::string> found;
  for (const std::string& path : tree.listTree(root,
                                               [&](const std::string& folder) {
                                                 return depthOf(folder) < 2 &&
                                                        nameOf(folder) != "html";
                                               })
                                     .files) {
    const std::string name = lowerCase(nameOf(path));
    const bool isBackup = name.ends_with('~') || isOneOf(extensionOf(name), {"bak", "orig", "rej"});
    if (!isBackup && !name.starts_with("cmakedoxyfile") &&
        (contains(name, "doxyfile") || isOneOf(extensionOf(name), {"doxy", "doxygen"}) ||
         name.starts_with("doxygen.c") || name.starts_with("doxy.c")) &&
        !isCFamilyFile(name) && extensionOf(name) != "css" && extensionOf(name) != "cmake")
      found.push_back(path);
  }
  std::ranges::stable_sort(found, {}, depthOf);
  for (std::string& path : found)
    path = joinPath(root, path);
  return found;
}

std::vector<Doxyfile> readFromEachFolder(const std::string& path, const std::string& root,
                                         const SourceTree& tree) {
  const std::string own = tree.resolvedPath(parentOf(tree.absolutePath(path)));
  std::vector<std::string> folders{own};
  while (folders.back() != root && isUnder(folders.back(), root))
    folders.emplace_back(parentOf(folders.back()));
  for (const std::string& other : {root, tree.resolvedPath(".")})
    if (!llvm::is_contained(folders, other))
      folders.push_back(other);

  std::vector<Doxyfile> parsed;
  std::exception_ptr failure;
  for (const std::string& folder : folders) {
    try {
      parsed.push_back(readDoxyfile(path, folder, root, tree));
    } catch (const InputError& error) {
      // From the wrong folder, a missing @INCLUDE would hide the real fault.
      if (!failure || !contains(error.what(), "was not found"))
        failure = std::current_exception();
    }
  }
  if (parsed.empty())
    std::rethrow_exception(failure);
  const auto countExistingInputs = [&](const Doxyfile& doxyfile) {
    return std::ranges::count_if(pathsIn(doxyfile, "INPUT"),
                                 [&](const std::string& input) { return !tree.isAbsent(input); });
  };
  std::ranges::stable_sort(parsed, std::greater(), countExistingInputs);
  return parsed;
}

} // namespace incmap
