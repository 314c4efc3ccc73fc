// Surroundings.h - How a family meets the code around it. A rule that only kept the members apart
// would blame the headers that exist to bring them together.
#pragma once

#include "draft/Families.h"
#include "draft/Likeness.h"

namespace incmap::inline draft {

/// For each that has one, the condition that most of its sources are wrapped in and that no other
/// sibling has too.
std::map<size_t, Condition> ownWrappersOf(const SiblingSet& siblings, const Survey& survey);

/// Fills in all that follows from the members. `all` is they and their siblings, and the selectors
/// hold indexes of `siblings`.
void addSurroundings(SiblingFamily& family, const SiblingSet& all,
                     const std::vector<Selector>& selectors, const SiblingSet& siblings,
                     const Survey& survey);

} // namespace incmap::inline draft
