#include "doxygen/config/DoxyfileSearch.h"

#include "doxygen/config/ForeignPaths.h"
#include "doxygen/config/Settings.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

std::vector<std::string> possibleRunFolders(const std::string& path, const std::string& root,
                                            const SourceTree& tree) {
  const std::string own = tree.resolvedPath(parentOf(tree.absolutePath(path)));
  std::vector<std::string> folders{own};
  while (folders.back() != root && isUnder(folders.back(), root))
    folders.emplace_back(parentOf(folders.back()));
  const auto consider = [&](const std::string& folder) {
    if (!llvm::is_contained(folders, folder) && tree.isFolder(folder))
      folders.push_back(folder);
  };
  consider(root);
  // CMake writes build/lib/Doxyfile.docs, and runs Doxygen in lib.
  for (size_t slash = own.find('/'); slash != std::string::npos; slash = own.find('/', slash + 1))
    consider(joinPath(root, own.substr(slash + 1)));
  if (const std::string here = tree.resolvedPath(".");
      isUnder(here, root) || (isUnder(root, here) && isUnder(own, here) && !isUnder(own, root)))
    consider(here);
  return folders;
}

bool hasDoxyfileName(const std::string& name) {
  return contains(name, "doxyfile") || isOneOf(extensionOf(name), {"doxy", "doxygen"}) ||
         name.starts_with("doxygen.c") || name.starts_with("doxy.c");
}

/// For a file with the name of some settings, such as project.cfg.
bool holdsDoxyfile(const std::string& path, const SourceTree& tree) try {
  std::string name = lowerCase(nameOf(path));
  if (isOneOf(extensionOf(name), {"in", "cmake"}))
    name = stemOf(name);
  if (!contains(name, "dox") && !contains(name, "conf") &&
      !isOneOf(extensionOf(name), {"cfg", "cnf", "ini", "dxy"}))
    return false;
  const std::string text = replaceAll(tree.readText(path, limits::settingsBytes), "\r", "\n");
  std::set<std::string_view> keys;
  for (const std::string_view line : split(text, '\n'))
    if (const std::string_view key = trimmed(line.substr(0, line.find_first_of("+=")));
        isOneOf(key, {"PROJECT_NAME", "OUTPUT_DIRECTORY", "INPUT", "FILE_PATTERNS", "RECURSIVE",
                      "EXTRACT_ALL", "HAVE_DOT", "GENERATE_HTML", "GENERATE_LATEX"}))
      keys.insert(key);
  return keys.size() >= 3;
} catch (const InputError&) {
  return false;
}

/// Compared in this order.
struct Standing {
  bool staysInRoot = false;
  long existingInputs = 0;

  auto operator<=>(const Standing&) const = default;
};

Standing standingOf(const Doxyfile& doxyfile, const SourceTree& tree) {
  std::vector<std::string> inputs = pathsIn(doxyfile, "INPUT");
  if (doxyfile.list("INPUT").empty())
    inputs = {doxyfile.runFolder};
  std::erase_if(inputs, [&](const std::string& input) { return tree.isAbsent(input); });
  const auto isInRoot = [&](const std::string& input) {
    return isUnder(input, doxyfile.root) || isUnder(tree.resolvedPath(input), doxyfile.root);
  };
  return {std::ranges::any_of(inputs, isInRoot), std::ssize(inputs)};
}

} // namespace

std::string htmlFolderOf(const Doxyfile& doxyfile) {
  const std::string html = doxyfile.text("HTML_OUTPUT");
  return joinPath(joinPath(doxyfile.runFolder, doxyfile.text("OUTPUT_DIRECTORY")),
                  html.empty() ? "html" : html);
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
    if (!isBackup && !name.starts_with("cmakedoxyfile") && !isCFamilyFile(name) &&
        !isOneOf(extensionOf(name), {"css", "cmake", "xml", "xsd", "html", "js", "json", "md", "py",
                                     "rst", "sh", "yaml", "yml"}) &&
        (hasDoxyfileName(name) || holdsDoxyfile(joinPath(root, path), tree)))
      found.push_back(path);
  }
  std::ranges::stable_sort(found, {}, depthOf);
  for (std::string& path : found)
    path = joinPath(root, path);
  return found;
}

std::vector<Doxyfile> readFromEachFolder(const std::string& path, const std::string& root,
                                         const SourceTree& tree) {
  std::vector<Doxyfile> parsed;
  std::exception_ptr failure;
  for (const std::string& folder : possibleRunFolders(path, root, tree)) {
    try {
      parsed.push_back(movedOntoRoot(readDoxyfile(path, folder, root, tree), tree));
    } catch (const IncludeNotFound&) {
      // From the wrong folder, a missing @INCLUDE would hide the real fault.
      if (!failure)
        failure = std::current_exception();
    } catch (const InputError&) {
      failure = std::current_exception();
    }
  }
  if (parsed.empty())
    std::rethrow_exception(failure);
  const auto standing = [&](const Doxyfile& doxyfile) { return standingOf(doxyfile, tree); };
  std::ranges::stable_sort(parsed, std::greater(), standing);
  if (standing(parsed.front()).staysInRoot)
    std::erase_if(parsed, [&](const Doxyfile& other) {
      return !standing(other).staysInRoot && standing(other).existingInputs > 0;
    });
  return parsed;
}

} // namespace incmap::inline doxygen
