// Settings.h - The part of Doxygen's configuration that shapes include graphs. Paths are absolute.
#pragma once

#include "doxygen/config/Doxyfile.h"
#include "doxygen/config/PageNames.h"

namespace incmap {

struct GraphLimits {
  static constexpr unsigned mostNodes = 10000; // The highest that Doxygen accepts.

  unsigned maxNodes = 50;
  unsigned maxDepth = 0; // 0 for none.

  bool operator==(const GraphLimits&) const = default;
};

/// The defaults are Doxygen's.
struct Settings {
  NamingScheme naming;
  GraphLimits limits;
  std::string runFolder;

  std::vector<std::string> input;
  std::vector<std::string> exclude;
  std::vector<std::string> filePatterns; // Empty for Doxygen's default.
  std::vector<std::string> excludePatterns;
  std::map<std::string, std::string, std::less<>> languageByExtension;
  bool recursive = false;
  bool excludeSymlinks = false;

  bool preprocesses = true;
  bool expandsMacros = false;
  bool expandsOnlyPredefined = false;
  bool searchesIncludes = true;
  std::vector<std::string> includePath;
  std::vector<std::string> predefined;
  std::vector<std::string> enabledSections;
  std::vector<std::string> tagFiles;
  std::vector<std::string>
      filteredPatterns; // Files that pass through a filter, which we never run.
  bool multithreaded = false;

  std::vector<std::string> excludedSymbols;
  bool extractsAll = false;
  bool showsFiles = true;
  bool showsIncludeFiles = true;
  bool browsesSource = false;
  bool listsHeaders = true;
  bool hidesUndocumented = true;
  bool drawsIncludes = true;
  bool drawsIncludedBy = true;
  bool fullPathNames = true;
  std::vector<std::string> stripFromPath;
  std::vector<std::string> stripFromIncludePath;

  /// Without a Doxyfile, or with a template whose values the build fills in.
  bool inputsUnknown = false;
  bool macrosUnknown = false;
  bool includePathUnknown = false;

  DoxygenVersion version() const { return naming.version; }
};

Settings settingsFrom(const Doxyfile& doxyfile);
Settings unknownSettings(const std::string& root);

/// Where the Doxyfile has Doxygen write its pages.
std::string htmlFolderOf(const Doxyfile& doxyfile);

/// Files that look like Doxyfiles, in the root and up to two folders below it.
std::vector<std::string> findDoxyfiles(const std::string& root);

/// Doxyfiles as read from each folder that Doxygen may have run in, likeliest first. Throws
/// InputError if the file cannot be read from any.
std::vector<Doxyfile> readFromEachFolder(const std::string& path, const std::string& root);

} // namespace incmap
