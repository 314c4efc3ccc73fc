// LateGuard.h - A header guard that has includes above or below it.
//
// `#ifndef X`, `#define X` amid other includes can be a real condition, and from the directives
// alone it must be taken for one. The file's name tells more: SHARED_H in shared.h is its guard.
#pragma once

#include "source/IncludeConditions.h"

namespace incmap {

/// The index of the first #ifndef that its name shows to be the file's guard.
std::optional<size_t> namedGuardOf(const LexedFile& lexed, std::string_view path);

/// As includesOf() with modules, but without such a guard. Empty if the file has none.
std::optional<std::vector<GuardedInclude>> includesWithoutLateGuard(const LexedFile& lexed,
                                                                    std::string_view path);

} // namespace incmap
