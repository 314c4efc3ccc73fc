// Surroundings.h - How a family meets the code around it. A rule that only kept the members apart
// would blame the headers that exist to bring them together.
#pragma once

#include "draft/Families.h"
#include "draft/Likeness.h"

namespace incmap::inline draft {

/// For each that has one, the condition that most of its sources are wrapped in and that no other
/// sibling has too.
std::map<size_t, Condition> ownWrappersOf(const SiblingSet& siblings, const Survey& survey);

/// Fills in `assumptions`, `isPicked` and `pickers`. The selectors hold indexes of `siblings`.
void addAssumptions(SiblingFamily& family, const std::vector<Selector>& selectors,
                    const SiblingSet& siblings, const Survey& survey);

/// Fills in the rest from `all`, the members and their siblings.
void addSurroundings(SiblingFamily& family, const SiblingSet& all, const Survey& survey);

} // namespace incmap::inline draft
