// IncludeLists.h - A project as Doxygen sees it: its input files, and the include list of each.
//
// Doxygen builds every graph from these lists alone, so they are the common ground between today's
// sources and the published docs. The same type holds the lists that we predict for today and the
// lists that we recover from the docs, and DrawGraph.h turns either into graphs.
#pragma once

#include "doxygen/config/PageNames.h"
#include "doxygen/model/Languages.h"
#include "doxygen/model/Outcomes.h"
#include "support/Diagnostic.h"
#include "support/Path.h"

#include <algorithm>
#include <map>
#include <set>
#include <string>

namespace incmap::inline doxygen {

/// One #include in a file's list.
struct ListEntry {
  Outcomes outcomes;
  std::string spelling;
  unsigned line = 0; // 0 in a list from the docs.
  bool isModuleImport = false;
  bool isOneWay = false; // The target's included-by graph does not show it, as between modules.
  /// What may keep it unlisted is more than an #if: a \cond section, or text that misleads Doxygen.
  bool hasOtherDoubts = false;
  /// For one that may be unlisted: by the macros that we know, its branch is not taken.
  bool isLikelySkipped = false;
  /// Its condition may rest on macros that we lack, from the Doxyfile or from an absent header.
  bool lacksMacros = false;
  /// Without Release::listsEachFileAlone, graphs may also show what this header includes, although
  /// it is no input.
  bool mayBringNodes = false;

  /// Without Release::listsEachFileAlone, includers are drawn in the order that Doxygen first met
  /// their directives, which may be inside another file. Otherwise 0.
  uint32_t metAt = 0;

  /// The likeliest one; noId for a name that stays unlinked.
  DocFileId target() const { return outcomes.target(); }
  bool isCertain() const { return outcomes.isCertain(); }

  /// Unlinked names have only their spelling to tell them apart.
  bool namesSameAs(const ListEntry& other) const {
    return target() == other.target() && (target() != noId || spelling == other.spelling);
  }
};

/// Why a directive is not in its file's list.
enum class WhyUnlisted : uint8_t {
  Condition,
  CondSection,
  UnendedSection, // Of a header included earlier.
  Computed,
  IncludeNext,
  Syntax,
  Library, // An #import of a .dll, .exe or .tlb file.
  Repeat,
  NotPreprocessed,
};

struct InputFile {
  std::string path;        // Absolute, as Doxygen finds it. Empty for an entry of a tag file.
  std::string displayPath; // What pages and graphs call it.
  std::string uniqueName;  // The base name, after enough folders to tell it from its namesakes.
  std::string page;
  Language language = Language::C;
  bool parsedAsC = true;   // Its directives count.
  bool documented = false; // It has a page.
  bool listed = false;     // It has a source listing.
  /// It keeps its page, but other files' graphs take it for undocumented.
  bool excludedAsSymbol = false;
  ByDirection<bool> drawsGraph{true, true};

  // Only the prediction reads these two. What follows from them is in the entries' outcomes.
  bool mayNotBeParsed = false;  // Doxygen may or may not read it as C.
  bool mayBeDocumented = false; // It has a \file that Doxygen may or may not heed.

  /// Set only where the inputs are unknown: FileComment::needs of its own comment, if it has one.
  std::optional<std::string> fileCommentNeeds;

  // Each of these can keep a verdict from resting on the file; see judge/Unverifiable.h.
  bool isAmbiguous = false; // The docs show a file of this name, which may be a namesake instead.
  bool isHeir = false; // It is ambiguous, as the file that had its page is gone or has moved here.
  /// Util.h beside util.h, which Doxygen mixes up if it ignores case; or it holds their lists.
  bool hasCaseTwin = false;
  std::string refusal; // Why the file could not be read; empty if it could.

  /// Namesakes that Doxygen takes for this file, so that their directives are in its list.
  std::vector<DocFileId> mistakenForIt;
  std::vector<ListEntry> includes;
  std::map<unsigned, WhyUnlisted> omissions; // By line.

  bool isExternal() const { return path.empty(); }
  bool isLinked() const { return listed || (documented && !excludedAsSymbol); }
  /// Whether its list has an entry with the base name of that path.
  bool includesName(std::string_view other) const {
    return std::ranges::any_of(
        includes, [&](const ListEntry& entry) { return nameOf(entry.spelling) == nameOf(other); });
  }
  /// The page that graphs link to; empty if they link to none.
  std::string linkedPage() const {
    if (documented && !excludedAsSymbol)
      return page;
    return listed ? page + std::string(sourceSuffix) : "";
  }
};

struct IncludeLists {
  Release release;
  bool hidesUndocumented = true;        // HIDE_UNDOC_RELATIONS
  IdVector<DocFileId, InputFile> files; // In the order that Doxygen parses them.

  /// Headers that may define macros, and that this checkout lacks. Each maps to the reason.
  std::map<std::string, std::string> absentHeaders = {};
  std::vector<std::string> unreadTagFiles = {};
  std::vector<std::string> unreadableFolders = {};
  Diagnostics unread = {}; // Pages that could not be read, and directives that are over a limit.
  /// Names that a report must not show, as they may come from a variable, or from a file that is
  /// not trusted (support/files/Trust.h): those of includes, and those in tag files.
  std::set<std::string> untrustedSpellings = {};
  std::set<std::string> untrustedTags = {};

  /// Null for none, and for a file that is not among these, as one that only the docs still show.
  const InputFile* find(DocFileId file) const { return files.has(file) ? &files[file] : nullptr; }

  bool isAmbiguous(DocFileId file) const { return files.has(file) && files[file].isAmbiguous; }
  bool hasCaseTwin(DocFileId file) const { return files.has(file) && files[file].hasCaseTwin; }

  /// Whether graphs leave the file out, with everything reached only through it.
  bool drops(DocFileId file) const {
    return file != noId && hidesUndocumented && !files[file].isLinked();
  }
};

} // namespace incmap::inline doxygen
