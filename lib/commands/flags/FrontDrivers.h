// FrontDrivers.h - nvcc and emcc run another compiler, and have options that are not in
// Clang's table. This turns a call of one into the call that it would make.
#pragma once

#include "commands/Launchers.h"

namespace incmap::inline commands {

/// Leaves any other call as it is. Returns the language of a CUDA source as "cuda", else nothing.
std::string translateFrontDriver(CompilerCall& call, std::string_view file, Host host,
                                 const std::string& directory, const SourceTree& tree);

} // namespace incmap::inline commands
