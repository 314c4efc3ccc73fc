// OwnMacros.h - The -D flags by which otherwise equal commands differ.
//
// Some builds tell each unit its own name, as Linux does with -DKBUILD_BASENAME. To have Clang's
// driver read thousands of such commands would take longer than the rest of a warm check. So plain
// definitions are swapped for a marker, the command is read once, and they are put back.
#pragma once

#include "commands/flags/FlagFilter.h"

namespace incmap {

/// Leaves a marker for each definition that nothing but the preprocessor heeds, and returns them.
Words takeOwnMacros(Words& arguments);
/// Returns false, and changes nothing, unless there is one marker for each.
bool putBackOwnMacros(const Words& macros, Words& flags);

} // namespace incmap
