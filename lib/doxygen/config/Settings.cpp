#include "doxygen/config/Settings.h"

#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <pugixml.hpp>

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

/// The left sides of a list of `left=right` entries.
std::vector<std::string> leftSides(std::vector<std::string> entries) {
  for (std::string& entry : entries)
    entry.resize(std::min(entry.find('='), entry.size()));
  std::erase(entries, "");
  return entries;
}

/// The entries of a list that have the form `left=right`, trimmed.
std::vector<std::pair<std::string, std::string>> pairsIn(const Doxyfile& doxyfile,
                                                         std::string_view key) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& entry : doxyfile.list(key))
    if (const auto sides = split(entry, '='); sides.size() == 2)
      pairs.emplace_back(trimmed(sides[0]), trimmed(sides[1]));
  return pairs;
}

void readInputKeys(const Doxyfile& doxyfile, Settings& settings) {
  settings.input = pathsIn(doxyfile, "INPUT");
  if (doxyfile.list("INPUT").empty())
    settings.input.push_back(doxyfile.runFolder);
  settings.exclude = pathsIn(doxyfile, "EXCLUDE");
  settings.filePatterns = leftSides(doxyfile.list("FILE_PATTERNS"));
  settings.takesDefaultPatterns =
      settings.filePatterns.empty() || doxyfile.appended.contains("FILE_PATTERNS");
  settings.excludePatterns = doxyfile.list("EXCLUDE_PATTERNS");
  settings.recursive = doxyfile.flag("RECURSIVE", false);
  settings.excludeSymlinks = doxyfile.flag("EXCLUDE_SYMLINKS", false);
  for (const auto& [written, language] : pairsIn(doxyfile, "EXTENSION_MAPPING")) {
    const std::string extension = lowerCase(written.substr(written.starts_with('.') ? 1 : 0));
    settings.languageByExtension[extension == "no_extension" ? "" : extension] =
        lowerCase(language);
  }
  settings.encodings = pairsIn(doxyfile, "INPUT_FILE_ENCODING");
  if (const std::string encoding = doxyfile.text("INPUT_ENCODING");
      !isOneOf(lowerCase(encoding), {"", "utf-8"}))
    settings.encodings.emplace_back("*", encoding);
  for (const std::string& tagFile : leftSides(doxyfile.list("TAGFILES")))
    settings.tagFiles.push_back(joinPath(doxyfile.runFolder, trimmed(tagFile)));
  settings.filteredPatterns = leftSides(doxyfile.list("FILTER_PATTERNS"));
  if (!doxyfile.list("INPUT_FILTER").empty())
    settings.filteredPatterns = {"*"};
}

/// A layout file can take the list of includes, or a graph, off every file's page.
void readLayout(const Doxyfile& doxyfile, const SourceTree& tree, Settings& settings) {
  const std::string named = doxyfile.text("LAYOUT_FILE");
  const std::string path =
      joinPath(doxyfile.runFolder, named.empty() ? "DoxygenLayout.xml" : named);
  if (!tree.isFile(path))
    return;
  // Nothing of it is quoted, so it need not be trusted.
  const FileContent text = decodeText(tree.readBytes(path, limits::settingsBytes), path);
  pugi::xml_document document;
  document.load_buffer(text.view().data(), text.view().size());
  const pugi::xml_node page = document.document_element().child("file");
  const auto isHidden = [&](const char* part) {
    return isOneOf(page.child(part).attribute("visible").value(), {"no", "0"});
  };
  settings.showsIncludeFiles &=
      page.empty() || (!page.child("includes").empty() && !isHidden("includes"));
  settings.drawsGraphs.includes &= !isHidden("includegraph");
  settings.drawsGraphs.includedBy &= !isHidden("includedbygraph");
}

} // namespace

std::vector<std::string> pathsIn(const Doxyfile& doxyfile, std::string_view key) {
  std::vector<std::string> paths;
  // A lone backslash is left where a comment follows one that was meant to continue the line.
  for (const std::string& path : doxyfile.list(key))
    if (path != "\\" && (path != "/" || key != "INPUT"))
      paths.push_back(withoutDots(joinPath(doxyfile.runFolder, replaceAll(path, "\\", "/"))));
  return paths;
}

Settings settingsFrom(const Doxyfile& doxyfile, const SourceTree& tree) {
  Settings settings;
  settings.root = doxyfile.root;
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
  settings.predefinesVariables = doxyfile.withVariables.contains("PREDEFINED");
  settings.expandedAsDefined = doxyfile.list("EXPAND_AS_DEFINED");
  settings.enabledSections = doxyfile.list("ENABLED_SECTIONS");
  settings.multithreaded = doxyfile.number("NUM_PROC_THREADS", 1) != 1;

  settings.aliases = doxyfile.list("ALIASES");
  settings.readsBanners = doxyfile.flag("JAVADOC_BANNER", false);
  settings.readsInternalDocs = doxyfile.flag("INTERNAL_DOCS", false);
  settings.excludedSymbols = doxyfile.list("EXCLUDE_SYMBOLS");
  settings.extractsAll = doxyfile.flag("EXTRACT_ALL", false);
  settings.showsFiles = doxyfile.flag("SHOW_FILES", true);
  settings.showsIncludeFiles = doxyfile.flag("SHOW_INCLUDE_FILES", true);
  settings.browsesSource = doxyfile.flag("SOURCE_BROWSER", false);
  settings.listsHeaders = doxyfile.flag("VERBATIM_HEADERS", true);
  settings.hidesUndocumented = doxyfile.flag("HIDE_UNDOC_RELATIONS", true);
  settings.drawsGraphs.includes = doxyfile.flag("INCLUDE_GRAPH", true);
  settings.drawsGraphs.includedBy = doxyfile.flag("INCLUDED_BY_GRAPH", true);
  readLayout(doxyfile, tree, settings);
  settings.hasPlainPageNames =
      !doxyfile.flag("CREATE_SUBDIRS", false) && !doxyfile.flag("SHORT_NAMES", false);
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
  settings.tagFilesUnknown = doubts({"TAGFILES"});
  settings.macrosUnknown =
      doubts({"PREDEFINED", "ENABLED_SECTIONS", "MACRO_EXPANSION", "INCLUDE_PATH"});
  return settings;
}

Settings unknownSettings(const std::string& root) {
  Settings settings;
  settings.root = settings.runFolder = root;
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

} // namespace incmap::inline doxygen
