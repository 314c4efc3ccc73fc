// DroppedFlags.h - What a flag that Clang does not get might have done to the preprocessor.
//
// Most flags that only GCC knows tune the optimiser, and must not fail a check. So the doubt about
// one is kept as narrow as its name allows.
#pragma once

#include "commands/compiler/Compiler.h"

#include <optional>

namespace incmap::inline commands {

/// For a flag that Clang does not know or rejects. Empty if it can have done nothing.
std::optional<Doubt> doubtAboutDropped(const std::string& flag, const Compiler& compiler);

} // namespace incmap::inline commands
