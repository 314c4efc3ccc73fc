#include "doxygen/config/Settings.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

std::vector<std::string> pathsIn(const Doxyfile& doxyfile, std::string_view key) {
  std::vector<std::string> paths;
  for (const std::string& path : doxyfile.list(key))
    paths.push_back(withoutDots(joinPath(doxyfile.runFolder, replaceAll(path, "\\", "/"))));
  return paths;
}

/// The left sides of a list of `left=right` entries.
std::vector<std::string> leftSides(std::vector<std::string> entries) {
  for (std::string& entry : entries)
    entry.resize(std::min(entry.find('='), entry.size()));
  std::erase(entries, "");
  return entries;
}

void readInputs(const Doxyfile& doxyfile, Settings& settings) {
  settings.input = pathsIn(doxyfile, "INPUT");
  if (settings.input.empty())
    settings.input.push_back(doxyfile.runFolder);
  settings.exclude = pathsIn(doxyfile, "EXCLUDE");
  settings.filePatterns = leftSides(doxyfile.list("FILE_PATTERNS"));
  settings.excludePatterns = doxyfile.list("EXCLUDE_PATTERNS");
  settings.recursive = doxyfile.flag("RECURSIVE", false);
  settings.excludeSymlinks = doxyfile.flag("EXCLUDE_SYMLINKS", false);
  for (const std::string& mapping : doxyfile.list("EXTENSION_MAPPING")) {
    const std::string lowered = lowerCase(mapping.substr(mapping.starts_with('.') ? 1 : 0));
    if (const auto sides = split(lowered, '='); sides.size() == 2)
      settings.languageByExtension[std::string(sides[0] == "no_extension" ? "" : sides[0])] =
          sides[1];
  }
  for (const std::string& tagFile : leftSides(doxyfile.list("TAGFILES")))
    settings.tagFiles.push_back(joinPath(doxyfile.runFolder, tagFile));
  settings.filteredPatterns = leftSides(doxyfile.list("FILTER_PATTERNS"));
  if (!doxyfile.list("INPUT_FILTER").empty())
    settings.filteredPatterns = {"*"};
}

size_t countExistingInputs(const Doxyfile& doxyfile) {
  return static_cast<size_t>(
      std::ranges::count_if(pathsIn(doxyfile, "INPUT"),
                            [](const auto& path) { return kindOf(path) != PathKind::Absent; }));
}

} // namespace

Settings settingsFrom(const Doxyfile& doxyfile) {
  Settings settings;
  settings.runFolder = doxyfile.runFolder;
  readInputs(doxyfile, settings);
  settings.naming.caseSensitive = doxyfile.flag("CASE_SENSE_NAMES", true);
  settings.naming.unicode = doxyfile.flag("ALLOW_UNICODE_NAMES", false);
  settings.limits.maxNodes = doxyfile.number("DOT_GRAPH_MAX_NODES", 50);
  if (settings.limits.maxNodes == 0 || settings.limits.maxNodes > GraphLimits::mostNodes)
    settings.limits.maxNodes = 50;
  settings.limits.maxDepth = doxyfile.number("MAX_DOT_GRAPH_DEPTH", 0);

  settings.preprocesses = doxyfile.flag("ENABLE_PREPROCESSING", true);
  settings.expandsMacros = doxyfile.flag("MACRO_EXPANSION", false);
  settings.expandsOnlyPredefined = doxyfile.flag("EXPAND_ONLY_PREDEF", false);
  settings.searchesIncludes = doxyfile.flag("SEARCH_INCLUDES", true);
  settings.includePath = pathsIn(doxyfile, "INCLUDE_PATH");
  settings.predefined = doxyfile.list("PREDEFINED");
  settings.enabledSections = doxyfile.list("ENABLED_SECTIONS");
  settings.multithreaded = doxyfile.number("NUM_PROC_THREADS", 1) != 1;

  settings.excludedSymbols = doxyfile.list("EXCLUDE_SYMBOLS");
  settings.extractsAll = doxyfile.flag("EXTRACT_ALL", false);
  settings.showsFiles = doxyfile.flag("SHOW_FILES", true);
  settings.showsIncludeFiles = doxyfile.flag("SHOW_INCLUDE_FILES", true);
  settings.browsesSource = doxyfile.flag("SOURCE_BROWSER", false);
  settings.listsHeaders = doxyfile.flag("VERBATIM_HEADERS", true);
  settings.hidesUndocumented = doxyfile.flag("HIDE_UNDOC_RELATIONS", true);
  settings.drawsIncludes = doxyfile.flag("INCLUDE_GRAPH", true);
  settings.drawsIncludedBy = doxyfile.flag("INCLUDED_BY_GRAPH", true);
  settings.fullPathNames = doxyfile.flag("FULL_PATH_NAMES", true);
  settings.stripFromPath = pathsIn(doxyfile, "STRIP_FROM_PATH");
  if (settings.stripFromPath.empty())
    settings.stripFromPath.push_back(doxyfile.runFolder);
  settings.stripFromIncludePath = pathsIn(doxyfile, "STRIP_FROM_INC_PATH");

  const auto doubts = [&](std::initializer_list<std::string_view> keys) {
    return std::ranges::any_of(keys, [&](auto key) { return doxyfile.doubtful.contains(key); });
  };
  settings.inputsUnknown = doubts({"INPUT", "EXCLUDE", "EXCLUDE_PATTERNS", "FILE_PATTERNS",
                                   "RECURSIVE", "EXTRACT_ALL", "SOURCE_BROWSER"});
  settings.includePathUnknown = doubts({"INCLUDE_PATH"});
  settings.macrosUnknown =
      doubts({"PREDEFINED", "ENABLED_SECTIONS", "MACRO_EXPANSION", "INCLUDE_PATH"});
  return settings;
}

Settings unknownSettings(const std::string& root) {
  Settings settings;
  settings.runFolder = root;
  settings.stripFromPath = {root};
  settings.expandsMacros = true;
  settings.inputsUnknown = settings.macrosUnknown = settings.includePathUnknown = true;
  return settings;
}

std::string htmlFolderOf(const Doxyfile& doxyfile) {
  const std::string html = doxyfile.text("HTML_OUTPUT");
  return resolvedPath(joinPath(joinPath(doxyfile.runFolder, doxyfile.text("OUTPUT_DIRECTORY")),
                               html.empty() ? "html" : html));
}

std::vector<std::string> findDoxyfiles(const std::string& root) {
  const auto depthOf = [](const std::string& path) { return std::ranges::count(path, '/'); };
  std::vector<std::string> found;
  for (const std::string& path : listTree(root, [&](const std::string& folder) {
         return depthOf(folder) < 2 && nameOf(folder) != "html";
       })) {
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

std::vector<Doxyfile> readFromEachFolder(const std::string& path, const std::string& root) {
  const std::string own = resolvedPath(parentOf(absolutePath(path)));
  std::vector<std::string> folders{own};
  while (folders.back() != root && isUnder(folders.back(), root))
    folders.emplace_back(parentOf(folders.back()));
  for (const std::string& other : {root, resolvedPath(".")})
    if (!has(folders, other))
      folders.push_back(other);

  std::vector<Doxyfile> readings;
  std::exception_ptr failure;
  for (const std::string& folder : folders) {
    try {
      readings.push_back(readDoxyfile(path, folder, root));
    } catch (const InputError& error) {
      // From the wrong folder, a missing @INCLUDE would hide the real fault.
      if (!failure || !contains(error.what(), "was not found"))
        failure = std::current_exception();
    }
  }
  if (readings.empty())
    std::rethrow_exception(failure);
  std::ranges::stable_sort(readings, std::greater(), countExistingInputs);
  return readings;
}

} // namespace incmap
