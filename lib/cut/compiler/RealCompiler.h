// RealCompiler.h - Has the build's own compiler check a source in a scratch tree.
//
// The checkout chooses the flags, so only those are passed on that can neither load, run nor write
// anything: the ones of a query (QueryFlags.h), macros, include folders, forced headers and
// warnings. The compiler only checks the syntax, so no assembler reads the code.
#pragma once

#include "cut/compiler/ScratchTree.h"

namespace incmap::inline cut {

struct Compilation {
  std::string error; // The first. Empty if the compiler accepts the source.
  Place place;       // The line of the project's that is nearest to the error; may have no file.
  std::vector<const SourceFile*> read;     // The headers that the compiler lists.
  std::vector<const SourceFile*> bypassed; // Those of them that it read outside the tree.
};

/// Empty if a flag that decides what is included is not known to be harmless. `mapped` gives the
/// place in the scratch tree of a file or folder that a flag names, or nothing if there is none.
std::optional<Words> flagsForCompiler(const Flags& flags,
                                      llvm::function_ref<std::string(const std::string&)> mapped);

/// `program` is a trusted one. The tree has the files that the source reads.
Compilation compileIn(const ScratchTree& tree, const std::string& program,
                      const CompileOptions& options, const std::string& source, FileCache& files);

} // namespace incmap::inline cut
