// Release.h - How the releases of Doxygen differ.
//
// What Doxygen draws for the same sources has changed in many small ways, and a check that expects
// the wrong way calls current docs stale. Each difference is a named behaviour here, and one table
// in Release.cpp says which release brought it. Other code asks for the behaviour, and never
// compares version numbers.
#pragma once

#include <compare>
#include <optional>
#include <span>
#include <string>

namespace incmap::inline doxygen {

struct DoxygenVersion {
  unsigned major = 1;
  unsigned minor = 9;
  unsigned patch = 4;

  /// From text that starts with three numbers, as "1.9.4 (abc)" does.
  static std::optional<DoxygenVersion> parse(std::string_view text);

  auto operator<=>(const DoxygenVersion&) const = default;
  std::string str() const;
};

struct Release {
  Release() : Release(DoxygenVersion()) {}
  explicit Release(DoxygenVersion number);

  DoxygenVersion version;

  // What maps hold.
  bool mapsShowUnlinkedNodes = false; // And the root. Earlier maps have only the links.
  bool mapsShowEdges = false;

  // The names of pages.
  bool escapesBrackets = false;       // And `=`, `$`, `\` and `@`.
  bool escapesHash = false;           // `#`
  bool escapesQuotes = false;         // And `~`, `;` and the backtick.
  bool losesByteAfterUnicode = false; // With ALLOW_UNICODE_NAMES, "é1.h" becomes "é_8h".
  /// Namesakes that differ in case take the capitals of any one of them, not of the first.
  bool listsFoldersUnsorted = false;
  bool sortsNamesakes = false;             // By path. Earlier, they came in the order of INPUT.
  bool sortsNamesakesIgnoringCase = false; // Which decides how many folders their names keep.

  // The inputs.
  bool overlooksSymlinks = false; // So EXCLUDE_SYMLINKS does nothing.
  bool namesFilesByLink = false;  // Those in a linked folder; otherwise by the link's target.
  bool knowsLex = false;
  bool sortsInputsByWholePath = false;    // Not folder by folder.
  bool parsesOnlyKnownExtensions = false; // Earlier, an included .inc or .tpp was read as C.
  bool listsEveryIncludedFile = false;    // VERBATIM_HEADERS goes by use, not by extension.
  bool knowsModules = false;              // It takes .cppm files, and lists `import` lines.

  // Preprocessing.
  /// A file's list holds its own directives, as read once. Earlier, it grew in the context of each
  /// includer, and graphs also showed what headers outside the inputs include.
  bool listsEachFileAlone = false;
  bool mergesSpellingsOfOneFile = false; // Even if that file is no input.
  /// What it remembers of a header is what that header defined, and not all that was visible.
  bool remembersOwnMacros = false;
  bool knowsWordsInConditions = false; // `true`, `not`, `and` and their kin.
  bool knowsBinaryLiterals = false;
  bool definesMacrosWithoutBody = false;    // From `F(x)` in PREDEFINED.
  bool limitsExpansionInDirectives = false; // EXPAND_ONLY_PREDEF holds for #if and #include too.
  bool knowsDigitSeparators = false; // In a #define. Earlier, one opened a character literal.
  /// It recalls what a header includes in an order that hangs on a hash of absolute paths.
  bool recallsInHashOrder = false;
  bool keepsBracesInHeaders = false; // What a header within `{ }` includes is read again too.
  bool honoursPragmaOnce = false;
  bool redefinesMacros = false;          // A #define in another file replaces the first one...
  bool protectsPredefinedMacros = false; // ...except under EXPAND_ONLY_PREDEF.

  // Finding a header.
  bool takesBackslashForSlash = false; // Earlier, only on Windows.
  bool opensTheLinkedFile = false;     // It reads macros from the file that it links.
  bool opensUniqueInput = false;       // Failing that, from the one input of that name.
  bool prefersExactFolder = false;     // Among namesakes, after STRIP_FROM_INC_PATH.

  // Comments.
  bool findsFileBesideComment = false; // `\file name` may be relative to the commented file.
  bool closesJavadocCode = false;      // Earlier, `{@code x}` left a code block open.
  bool hasGraphCommands = false;       // \includegraph, \hideincludegraph and their kin.

  // Drawing.
  bool sortsIncluders = false; // By path. Earlier, they came in the order of parsing.

  bool operator==(const Release&) const = default;
};

struct Behaviour {
  DoxygenVersion since;
  bool Release::* flag;
  std::optional<DoxygenVersion> until = {}; // The first release that lost it again.
};

std::span<const Behaviour> behaviours();

/// The newest release whose behaviour is known. Later ones are taken to behave as it does.
constexpr DoxygenVersion newestKnownVersion{1, 18, 0};

/// The releases to try on docs that do not state theirs, likeliest first. For each behaviour, one
/// of them has it and one lacks it.
std::span<const DoxygenVersion> typicalVersions();

} // namespace incmap::inline doxygen
