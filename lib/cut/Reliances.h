// Reliances.h - Why a unit changes: who uses what that the removed includes brought.
//
// Differences.h has already decided that the unit changes, and any remedy is parsed in its turn, so
// a wrong guess here costs a worse answer but never a wrong `safe`. The guesses are therefore
// ranked, and weaker ones are tried only if the stronger do not mend the unit.
#pragma once

#include "cut/Differences.h"
#include "cut/FileNotes.h"

namespace incmap::inline cut {

/// How sure it is that a use is to blame.
enum class Certainty : uint8_t {
  Certain,  // A name whose declarations are gone, or a definition that the compiler now asks for.
  Likely,   // Something is gone that the changed or failing code leads to.
  Possible, // That code mentions something of which a definition or a redeclaration is gone.
  None,     // Only the place of the change is known. The removed header itself may mend it.
};

struct Reliance {
  Certainty certainty = Certainty::Certain;
  Place place;
  std::string name;
  Place declaration = {}; // No file if it is unknown.
  /// Where an include would serve: the place, unless that is in a fragment such as an .inc file.
  Place user;
  const SourceFile* header = nullptr; // The public header that has the declaration.
  PooledString standardHeaders = {};  // As in Symbol. If set, these are better than `header`.
  std::vector<size_t> removals;       // Those through which it came.
  /// The user includes another that needs the same header, so one addition may do for both.
  bool mayBeServed = false;
  bool isSpelled = false;  // The line has the name itself.
  bool isEmission = false; // No code uses it, but the unit has to emit it.
};

/// `removals` are the places of the directives; one that stays has no file.
std::vector<Reliance> findReliances(const UnitMeaning& before, const UnitMeaning& after,
                                    const Differences& differences,
                                    const std::vector<Place>& removals, FileNotes& notes);

/// The removals whose file uses a name of the header itself, or of an inner part of it.
std::vector<size_t> findUsed(const UnitMeaning& before, const std::vector<Place>& removals,
                             FileNotes& notes);

/// The lines with tokens that each removal spares the unit. Those behind several count for the
/// first.
std::vector<size_t> linesSaved(const UnitMeaning& before, const UnitMeaning& after,
                               const std::vector<Place>& removals);

} // namespace incmap::inline cut
