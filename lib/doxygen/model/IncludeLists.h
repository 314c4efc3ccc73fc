// IncludeLists.h - Doxygen's view of a project: its input files and the include list of each.
// Drawing.h turns it into the graphs that Doxygen would draw.
#pragma once

#include "doxygen/config/Settings.h"
#include "graph/IncludeGraph.h"

#include <array>

namespace incmap {

/// An entry of a file's include list.
struct PredictedInclude {
  uint32_t target = noId; // An index into IncludeLists::files; noId for a name that stays unlinked.
  std::string spelling;
  unsigned line = 0;
  bool isModuleImport = false;

  // What we cannot know without the Doxyfile, and in a few cases even with it.
  bool maybeAbsent = false;    // Doxygen may not have taken the directive.
  bool maybeDropped = false;   // It may name an undocumented input, which graphs leave out.
  bool maybeElsewhere = false; // An include path that we do not know may lead to another file.
  std::vector<uint32_t> alternatives = {}; // The files that it may mean, if there are several.

  /// Before 1.8.19 graphs show more than pages list: the includes of a header that is no input,
  /// and an includer for one of the files that an ambiguous name may mean.
  bool drawnOddly = false;

  /// Before 1.8.19 includers are drawn in the order that Doxygen first met their directives, which
  /// may be inside another file. 0 in later releases.
  uint32_t metAt = 0;

  bool isCertain() const { return !maybeAbsent && !maybeDropped && alternatives.empty(); }

  /// Unlinked names have only their spelling to tell them apart.
  bool namesSameAs(const PredictedInclude& other) const {
    return target == other.target && (target != noId || spelling == other.spelling);
  }
};

/// Why a directive is not in its file's list.
enum class Omission : uint8_t {
  Condition,
  CondSection,
  UnendedSection, // Of a header included earlier.
  Computed,
  IncludeNext,
  Syntax,
  Repeat,
  NotPreprocessed,
};

struct InputFile {
  std::string path;        // Absolute, as Doxygen finds it. Empty for an entry of a tag file.
  std::string displayPath; // What pages and graphs call it.
  std::string uniqueName;  // The base name, after enough folders to tell it from its namesakes.
  std::string page;
  bool parsedAsC = true;
  bool documented = false;
  bool listed = false; // It has a source listing.
  /// It keeps its page, but other files' graphs take it for undocumented.
  bool excludedAsSymbol = false;
  std::array<bool, 2> drawsGraph{true, true}; // By Direction.
  /// The docs show a file of this name, which may be this one or a namesake.
  bool maybeInput = false;
  bool maybeParsed = false;     // Doxygen may or may not read it as C.
  bool maybeDocumented = false; // Its \file command is an odd one.
  bool hasTwin = false;         // Util.h beside util.h, which Doxygen mixes up if it ignores case.
  std::string refusal;          // Why the file could not be read; empty if it could.

  std::vector<PredictedInclude> includes;
  std::map<unsigned, Omission> omissions; // By line.

  bool isExternal() const { return path.empty(); }
  bool isLinked() const { return listed || (documented && !excludedAsSymbol); }
  /// The page that graphs link to; empty if they link to none.
  std::string linkedPage() const {
    if (documented && !excludedAsSymbol)
      return page;
    return listed ? page + std::string(sourceSuffix) : "";
  }
};

struct IncludeLists {
  Settings settings;
  std::vector<InputFile> files; // In the order that Doxygen parses them.

  /// The docs mention a file of this name, but there are several on disk.
  bool isAmbiguous(uint32_t file) const { return file < files.size() && files[file].maybeInput; }

  bool isTwin(uint32_t file) const { return file < files.size() && files[file].hasTwin; }

  /// Whether graphs leave the file out, with everything reached only through it.
  bool drops(uint32_t file) const {
    return file != noId && settings.hidesUndocumented && !files[file].isLinked();
  }
};

} // namespace incmap
