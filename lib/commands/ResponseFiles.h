// ResponseFiles.h - Replaces the arguments that name files of more arguments by their content.
//
// llvm::cl::ExpansionContext would read a file of any size or kind, any number of times, and cannot
// remap the name of a file that another one names.
#pragma once

#include "commands/CompileCommands.h"

namespace incmap::inline commands {

struct Expansion {
  Words arguments;             // Remapped.
  std::vector<Remark> remarks; // On files that could not be read.
};

/// Expands @file, nvcc's --options-file and Clang's --config.
Expansion expandResponseFiles(Words arguments, const Compiler& compiler,
                              const std::string& directory, const CommandEdits& edits,
                              const SourceTree& tree);

} // namespace incmap::inline commands
