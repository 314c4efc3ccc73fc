// ParseSetup.h - The flags under which Clang can parse what another compiler builds.
//
// The scan has Clang pose as GCC, which is right for includes but not for parsing: system headers
// then use types and built-ins that only GCC has. Yet as itself, Clang would skip the project's own
// code for GCC, and call an include safe that this code needs. So it is both. System headers see
// Clang's macros, and watched files see those of the build's compiler.
#pragma once

#include "scan/preprocess/PreprocessorConfig.h"

namespace incmap::inline cut {

/// A predefined macro on which the build's compiler differs from Clang.
struct CompilerMacro {
  std::string name;
  std::optional<std::string> definition; // What follows the name; empty if it has no such macro.
};

struct ParseSetup {
  PreprocessorConfig config; // For Clang as itself. It has no invocation if the flags are unusable.
  std::vector<CompilerMacro> macros;
  Words warnings;             // Without -W. Any warning that is left on counts against an edit.
  PreprocessorConfig asBuilt; // As the scan has it.
  Words layering = {};        // As in Flags.
};

ParseSetup setUpParsing(const CompileOptions& options, Toolchains& toolchains, FileCache& files);

/// Of a command's -W flags, those that say what fails the build, as Clang takes them.
Words fatalWarnings(const Words& flags, bool isGcc);

} // namespace incmap::inline cut
