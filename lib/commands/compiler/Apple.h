// Apple.h - Commands for Apple's systems. They name no target, as their compiler takes it from the
// machine and the SDK, and one command may compile for several architectures.
#pragma once

#include "commands/Launchers.h"

namespace incmap::inline commands {

/// The target without its architecture, such as "apple-ios-simulator". Empty if nothing in the
/// call shows that it is for one of Apple's systems.
std::string appleSystemOf(const CompilerCall& call);

/// The values of -arch, each once.
Words architecturesOf(const Words& arguments);

/// The arguments as they apply to one architecture, with -Xarch_* resolved. If `architecture` is
/// empty, that of --target counts.
Words argumentsForArchitecture(const Words& arguments, std::string architecture);

/// The value of the last --target or -target; empty if there is none.
std::string statedTarget(const Words& arguments);

} // namespace incmap::inline commands
