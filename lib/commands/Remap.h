// Remap.h - From paths as a database has them, perhaps from Windows, to paths on this machine.
#pragma once

#include "commands/CompileCommands.h"

namespace incmap::inline commands {

/// Whether it starts with a drive letter or a server's name.
bool isWindowsPath(std::string_view path);

/// Rewrites a path, or the path within a flag such as -I/old/include.
std::string remapped(std::string text, const CommandEdits& edits);

/// The remapped path, starting at `folder` if it is relative.
std::string locate(const std::string& folder, const std::string& written, bool fromWindows,
                   const CommandEdits& edits);

} // namespace incmap::inline commands
