// CommandLine.h - The commands and their options. Help, the man page and completion all come from
// this one definition.
#pragma once

#include "tool/Options.h"

#include <iosfwd>

namespace incmap::inline tool {

/// False if the arguments only asked for help, the version or the like, which is now printed.
/// Throws InputError for wrong usage.
bool parseCommandLine(std::vector<std::string> arguments, Options& options, std::ostream& out);

} // namespace incmap::inline tool
