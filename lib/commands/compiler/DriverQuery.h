// DriverQuery.h - Asks a GCC-like compiler for its macros and include folders. Only on request.
#pragma once

#include "commands/compiler/Toolchain.h"

namespace incmap::inline commands {

/// The path to run for a compiler, if one of the user's wildcard `patterns` allows that.
///
/// A checkout can put a program of its own under any name. So that `*/gcc` does not run such a one,
/// a pattern must start with the checkout's path, or else end in the whole name of a program that
/// is not installed.
std::optional<std::string> allowedProgram(const std::string& path,
                                          const std::vector<std::string>& patterns,
                                          const SourceTree& tree);

/// Swaps Clang's predefined macros and system folders for those of `program`, which runs in an
/// empty folder and with none of our variables. False if it fails.
bool applyDriverQuery(const std::string& program, const CompileOptions& options,
                      ToolchainFlags& toolchain, const SourceTree& tree);

} // namespace incmap::inline commands
