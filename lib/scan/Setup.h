// Setup.h - What Clang's driver makes of a recipe: the state in which each of its units starts.
#pragma once

#include "scan/Compiler.h"
#include "scan/FileCache.h"

namespace clang {
class CompilerInvocation;
}

namespace incmap {

struct Setup {
  /// Null if the driver refused the recipe; the remarks say why.
  std::shared_ptr<const clang::CompilerInvocation> invocation;
  std::vector<Remark> remarks;

  const PathEntry* directory = nullptr;
  std::vector<const PathEntry*> searchFolders;
  SearchPath searchPath; // The same folders, by name.
  std::vector<Symbol> builtinMacros;
  Outline predefines;        // Predefined macros, then -D and -U, then forced headers.
  uint8_t foreignSyntax = 0; // The Syntax bits that this language lexes unlike an outline.
  bool replayable = true;    // False for frameworks, header maps and MSVC's lookup order.
  /// Changes when the installed toolchain gives other macros or folders.
  uint64_t fingerprint = 0;
};

Setup makeSetup(const Recipe& recipe, const Disguise& disguise, FileCache& files);

/// C++ for no particular machine, to evaluate conditions outside any build.
std::shared_ptr<const clang::CompilerInvocation> neutralInvocation();

std::string clangVersion();

} // namespace incmap
