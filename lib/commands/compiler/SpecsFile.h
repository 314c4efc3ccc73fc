// SpecsFile.h - What GCC's -specs does to the preprocessor.
//
// A specs file rewrites the commands that GCC runs, so it can have GCC run anything. One in the
// checkout is therefore never given to a compiler. Many say nothing of the preprocessor, or only
// define macros, and those need no compiler to be understood.
#pragma once

#include "commands/compiler/Compiler.h"

namespace incmap::inline commands {

/// The -D and -U flags that the text adds. Empty if it may do anything else to the preprocessor.
std::optional<std::vector<std::string>> macrosOfSpecs(std::string_view text);

struct SpecsEffect {
  std::vector<std::string> macros;
  std::optional<Doubt> doubt;
  std::string forQuery; // The flag for the real compiler; empty if it must not get the file.
};

/// `specs` is an absolute path, or the bare name of a file that comes with the compiler. GCC also
/// seeks such names in the sysroot, so `mayQuery` is false if the checkout holds that.
SpecsEffect effectOfSpecs(const std::string& specs, bool mayQuery, const Compiler& compiler,
                          const SourceTree& tree);

} // namespace incmap::inline commands
