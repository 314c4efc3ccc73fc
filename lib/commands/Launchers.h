// Launchers.h - Finds the compiler's own command within an entry's command line.
//
// Builds put all sorts of things around it: `cd dir &&`, `env X=1`, `sh -c`, caches, remote
// execution, libtool. There is no end to such launchers, but compilers have few names. So the
// compiler is the first word that has such a name, whatever comes before it. Only if there is none
// do the launchers' names matter, and then the first word after them is taken.
#pragma once

#include "commands/flags/FlagFilter.h"

namespace incmap::inline commands {

struct CompilerCall {
  Words folders; // Each `cd` before it, in order.
  Environment environment;
  Words launchers;
  std::string compiler; // Empty if the line runs no program.
  Words arguments;
};

/// Of several commands, takes the compiler that names `file`.
CompilerCall findCompilerCall(const Words& words, std::string_view file);

/// Whether the argument is a path that ends in the same name as `file` does.
bool namesFile(std::string_view argument, std::string_view file);

/// Whether a compiler takes the next word as the value of this flag. Only the common ones.
bool takesSeparateValue(std::string_view flag);
/// Whether the argument is the value of the one before it.
bool isValueAt(const Words& arguments, size_t at);

} // namespace incmap::inline commands
