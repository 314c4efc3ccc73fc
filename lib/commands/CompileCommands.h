// CompileCommands.h - From database entries to the commands that will be scanned.
//
// Most entries of a build differ only in their file names. Those share one CompileOptions, so that
// each distinct command line is parsed, and handed to Clang's driver, once. Nothing is run.
//
// store/CommandCache.h keeps the result. It must know of any input besides the SourceTree.
#pragma once

#include "commands/flags/FlagFilter.h"
#include "source/FileCache.h"

#include <memory>

namespace incmap::inline commands {

struct CommandEdits {
  std::vector<std::string> addFlags;
  std::vector<std::string> removeFlags;                    // Wildcards, matched per argument.
  std::vector<std::pair<std::string, std::string>> remaps; // Old path prefix, new path prefix.
};

/// A compile command without its source file. Units that are compiled alike share one.
struct CompileOptions {
  std::string directory; // Where the compiler runs, after any `cd`.
  Compiler compiler;
  Flags flags;
  bool scannable = true; // If not, the remarks say why.

  /// Equal for options whose compilers answer every #if alike, given the same macros.
  std::string dialectKey;
  uint64_t hash = 0;

  PathRules pathRules() const;
};

struct CompileCommand {
  std::string source; // Absolute.
  std::string build;  // The database, or its folder, relative to the root.
  uint32_t entry = 0; // Its place in the database, from 1.
  std::shared_ptr<const CompileOptions> options;
};

/// Equal commands of one build come once. Throws InputError for an unusable database, and for one
/// that was written for another checkout.
std::vector<CompileCommand> loadCommands(const std::vector<std::string>& buildPaths,
                                         const CommandEdits& edits, const std::string& root,
                                         const SourceTree& tree, const Workers& workers);

} // namespace incmap::inline commands
