// Implication.h - Tells a condition that was lost from one that was only written another way.
#pragma once

#include "graph/Condition.h"

namespace incmap {

/// Equal for conditions that differ only in spaces, parentheses and the spelling of `defined`.
std::string normalForm(const Condition& condition);

/// Whether `conclusion` holds whenever `premise` does. Leaves such as `LEVEL > 3` are taken to be
/// unrelated, and the answer is no if there are more than a dozen.
bool implies(const Condition& premise, const Condition& conclusion);

} // namespace incmap
