// Environment.h - The variables that a command sets for its compiler, as flags. Those of incmap's
// own environment, such as CPATH, reach Clang's driver by themselves.
#pragma once

#include "commands/CompileCommands.h"
#include "commands/Launchers.h"

namespace incmap::inline commands {

/// cl.exe takes arguments from CL and _CL_.
void addArgumentsOfEnvironment(CompilerCall& call);

/// Appends the folders of CPATH and its like. The options' language is already settled.
void addFoldersOfEnvironment(CompileOptions& options, const Environment& environment,
                             const CommandEdits& edits);

} // namespace incmap::inline commands
