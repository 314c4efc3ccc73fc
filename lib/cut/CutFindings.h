// CutFindings.h - What judging some includes found. Files are named as in the graph.
#pragma once

#include "support/Diagnostic.h"

#include <array>

namespace incmap::inline cut {

enum class CutVerdict : uint8_t { Safe, NeedsIncludes, Needed, Unchecked };

constexpr std::string_view toString(CutVerdict verdict) {
  constexpr std::array names{"safe", "needs-includes", "needed", "unchecked"};
  return names[static_cast<size_t>(verdict)];
}

/// A line that relies on an include.
struct NameUse {
  enum class Kind : uint8_t {
    Named,
    Emitted, // No code names it, but the include puts it into the object file.
    Unseen,  // No parse has shown whether it relies on the include.
  };

  std::string file;
  unsigned line = 0;
  std::string name;       // Without its scope. Empty if only the line is known.
  std::string declaredIn; // Empty if unknown.
  bool blocks = false;    // No addition can serve it.
  Kind kind = Kind::Named;

  auto operator<=>(const NameUse&) const = default;
};

struct Addition {
  std::string file;
  std::string spelling; // Without quotes or angle brackets.
  bool angled = false;

  std::string written() const { return angled ? "<" + spelling + ">" : '"' + spelling + '"'; }
  auto operator<=>(const Addition&) const = default;
};

struct Removal {
  std::string file;
  unsigned line = 0; // 0 for a header that the command line forces.
  std::string spelling = {};
  bool isNamed = true; // By its line or by a rule, and not as one of many.
  bool isUsed = false; // Its file uses names of the header.
  bool inPatch = false;
  CutVerdict verdict = CutVerdict::Safe;
  std::string reason = {}; // Why it is needed or unchecked.
  size_t units = 0;        // Those that take it.
  size_t linesSaved = 0;   // Over all of them.
  std::vector<NameUse> uses = {};
  std::vector<Addition> additions = {};
  std::vector<std::string> sources = {}; // Of the units, like `builds`.
  std::vector<std::string> builds = {};
  /// Files that can reach it by their includes, but that none of the units reads.
  std::vector<std::string> notCovered = {};

  bool canGo() const { return verdict == CutVerdict::Safe || verdict == CutVerdict::NeedsIncludes; }
};

struct CutFindings {
  std::vector<Removal> removals;
  std::string patch;                   // Every unit that it touches was parsed with it.
  std::vector<std::string> verifiedBy; // The builds' own compilers that accepted it.
  size_t unitsParsed = 0;
  Diagnostics diagnostics;
};

} // namespace incmap::inline cut
