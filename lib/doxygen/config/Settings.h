// Settings.h - The part of Doxygen's configuration that shapes include lists. Paths are absolute.
#pragma once

#include "doxygen/config/Doxyfile.h"
#include "doxygen/config/PageNames.h"

namespace incmap::inline doxygen {

/// The defaults are Doxygen's.
struct Settings {
  NamingScheme naming;
  std::string runFolder;
  std::string root; // The project's.

  std::vector<std::string> input;
  std::vector<std::string> exclude;
  std::vector<std::string> filePatterns;
  bool takesDefaultPatterns = true; // Beside those.
  std::vector<std::string> excludePatterns;
  std::map<std::string, std::string, std::less<>> languageByExtension;
  bool recursive = false;
  bool excludeSymlinks = false;
  /// Each a pattern and an encoding. The first that matches a file counts; otherwise it is UTF-8.
  std::vector<std::pair<std::string, std::string>> encodings;

  bool preprocesses = true;
  bool expandsMacros = false;
  bool expandsOnlyPredefined = false;
  bool searchesIncludes = true;
  std::vector<std::string> includePath;
  std::vector<std::string> predefined;
  bool predefinesVariables = false; // So a macro may hold what the environment does.
  std::vector<std::string> expandedAsDefined;
  std::vector<std::string> enabledSections;
  std::vector<std::string> tagFiles;
  /// Files that pass through a filter, which we never run.
  std::vector<std::string> filteredPatterns;
  bool multithreaded = false;

  std::vector<std::string> aliases;
  bool readsBanners = false; // JAVADOC_BANNER
  bool readsInternalDocs = false;
  std::vector<std::string> excludedSymbols;
  bool extractsAll = false;
  bool showsFiles = true;
  bool showsIncludeFiles = true;
  bool browsesSource = false;
  bool listsHeaders = true;
  bool hidesUndocumented = true;
  ByDirection<bool> drawsGraphs{true, true};
  bool fullPathNames = true;
  bool hasPlainPageNames = true; // Neither numbered nor in sub-folders.
  std::vector<std::string> stripFromPath;
  std::vector<std::string> stripFromIncludePath;

  /// Without a Doxyfile, or with a template whose values the build fills in.
  bool inputsUnknown = false;
  bool macrosUnknown = false;
  bool includePathUnknown = false;
  bool tagFilesUnknown = false;    // Only for a template.
  bool docsShowEveryInput = false; // So a file that they lack was none.

  const Release& release() const { return naming.release; }
  bool operator==(const Settings&) const = default;
};

/// The entries of a key that lists paths, made absolute.
std::vector<std::string> pathsIn(const Doxyfile& doxyfile, std::string_view key);

/// Also reads the layout file that it names.
Settings settingsFrom(const Doxyfile& doxyfile, const SourceTree& tree);
GraphLimits limitsFrom(const Doxyfile& doxyfile);
/// For docs that have no Doxyfile.
Settings unknownSettings(const std::string& root);

} // namespace incmap::inline doxygen
