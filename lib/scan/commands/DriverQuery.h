// DriverQuery.h - Asks a GCC-like compiler for its macros and include folders. Only on request.
#pragma once

#include "scan/commands/Toolchain.h"

namespace incmap {

/// Swaps Clang's predefined macros and system folders for the compiler's. False if it fails.
bool applyDriverQuery(const CompileOptions& options, ToolchainFlags& toolchain,
                      const SourceTree& tree);

} // namespace incmap
