// CommandCache.h - The commands of some builds, remembered from run to run.
//
// A database seldom changes, and to read its thousands of commands takes longer than to scan one
// edited source. So they are kept with all that they rest on: the answers of the disk, and where
// PATH leads for each compiler. If any of that differs, all are read again.
#pragma once

#include "commands/CompileCommands.h"

namespace incmap::inline scan {

/// Gives what loadCommands() does. A cache that cannot be written is left for the scan to report.
std::vector<CompileCommand> loadCommandsThrough(const std::string& cacheFolder,
                                                const std::vector<std::string>& buildPaths,
                                                const CommandEdits& edits, const std::string& root,
                                                const SourceTree& tree, const Workers& workers);

} // namespace incmap::inline scan
