// Differences.h - Whether a unit means the same after an edit. This alone decides what is safe.
//
// It is the same if all of these hold:
//
// 1. It compiles, with no new warning that the build would fail on.
// 2. Each watched file that it still reads yields the same tokens.
// 3. Each name and each tested macro in those files stands for what it did.
// 4. All that their code leads to, instantiations included, has the same body or layout.
// 5. It emits the same definitions, and runs its initialisers in the same order. An inline key
//    function may go with its class, and a system header's idle object may go (Initialisers.h).
// 6. Its templates still find the overloads and the definitions that any instantiation may need.
//
// No rule here knows of overloads, specialisations or pragmas. What those change shows in 4.
#pragma once

#include "cut/parse/UnitMeaning.h"

#include <llvm/ADT/DenseSet.h>

namespace incmap::inline cut {

/// One sign that the meaning changed.
struct UnitDifference {
  Place place; // In a watched file.
  std::string name;
  std::string what; // A clause, such as "the code of f changes".
  /// In a template or a system header, so that whoever leads there is the one to mend it.
  bool isIndirect = false;
};

/// Symbols and references are those of the unit as it stands.
struct Differences {
  std::vector<const Complaint*> complaints; // The new ones.
  /// Spelled out in surviving code, and not resolved to the same symbol.
  std::vector<const Reference*> unresolved;
  llvm::DenseSet<uint32_t> changed;
  std::vector<uint32_t> notEmitted;
  std::vector<std::string> idleObjectsLost; // These alone change no meaning.
  /// Empty if the unit means the same.
  std::optional<UnitDifference> first;
};

/// The result points into both. A header that is compiled alone has no object, and so no rule 5.
Differences findDifferences(const UnitMeaning& before, const UnitMeaning& after, bool hasObject);

/// Whether the edited unit still reads the code at this place.
bool survives(const Reference& reference, const UnitMeaning& after);

} // namespace incmap::inline cut
