#include "doxygen/config/Settings.h"

#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

/// The left sides of a list of `left=right` entries.
std::vector<std::string> leftSides(std::vector<std::string> entries) {
  for (std::string& entry : entries)
    entry.resize(std::min(entry.find('='), entry.size()));
  std::erase(entries, "");
  return entries;
}

void readInputKeys(const Doxyfile& doxyfile, Settings& settings) {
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

} // namespace

std::vector<std::string> pathsIn(const Doxyfile& doxyfile, std::string_view key) {
  std::vector<std::string> paths;
  for (const std::string& path : doxyfile.list(key))
    paths.push_back(withoutDots(joinPath(doxyfile.runFolder, replaceAll(path, "\\", "/"))));
  return paths;
}

Settings settingsFrom(const Doxyfile& doxyfile) {
  Settings settings;
  settings.runFolder = doxyfile.runFolder;
  readInputKeys(doxyfile, settings);
  settings.naming.caseSensitive = doxyfile.flag("CASE_SENSE_NAMES", true);
  settings.naming.unicode = doxyfile.flag("ALLOW_UNICODE_NAMES", false);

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
  settings.drawsGraphs.includes = doxyfile.flag("INCLUDE_GRAPH", true);
  settings.drawsGraphs.includedBy = doxyfile.flag("INCLUDED_BY_GRAPH", true);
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

GraphLimits limitsFrom(const Doxyfile& doxyfile) {
  GraphLimits limits;
  if (const unsigned nodes = doxyfile.number("DOT_GRAPH_MAX_NODES", 0);
      nodes != 0 && nodes <= GraphLimits::mostNodes)
    limits.maxNodes = nodes;
  limits.maxDepth = doxyfile.number("MAX_DOT_GRAPH_DEPTH", 0);
  return limits;
}

} // namespace incmap
