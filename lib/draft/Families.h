// Families.h - Finds the families of backends or drivers: siblings that should not meet.
//
// That folders do not include each other says little; neither do tests, examples or unrelated
// modules. What marks backends is that each can be left out, and that another does the same job.
// So a family takes two steps. Siblings.h keeps the siblings that almost nothing relies on, and
// Likeness.h looks for signs that those stand in for each other.
#pragma once

#include "draft/Siblings.h"

namespace incmap::inline draft {

struct SiblingFamily {
  std::string parent;
  bool isOfFolders = true; // Else each member is a source file with its headers.
  std::vector<Sibling> members;
  std::vector<Sibling> others;      // The parent's other subfolders.
  std::vector<std::string> helpers; // Names of those others that should know no member.
  std::vector<std::string> signs;   // Why it is a family, as clauses.
  size_t leaks = 0;                 // Includes of a member, in another member or a helper.
  /// What holds whenever a member is built, by its name: the #if that its sources are wrapped in,
  /// or that under which a header that the members use picks it.
  std::map<std::string, Condition> assumptions;
  /// Headers that include most of the members at once, and that the members use in turn.
  std::vector<std::string> umbrellas;
  /// Whether headers that are named after the members include them from outside. A generated header
  /// then usually gathers those, which the sources do not show.
  bool hasProxies = false;
};

/// In the order of their folders. One may lie within a member of another.
std::vector<SiblingFamily> findFamilies(const Survey& survey);

} // namespace incmap::inline draft
