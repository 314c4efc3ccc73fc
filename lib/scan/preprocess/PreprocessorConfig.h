// PreprocessorConfig.h - What Clang's driver makes of a recipe: the state in which each of its
// units starts.
#pragma once

#include "scan/commands/Toolchain.h"
#include "source/FileCache.h"

namespace clang {
class CompilerInvocation;
}

namespace incmap {

struct PreprocessorConfig {
  /// Null if the driver refused the recipe; the remarks say why.
  std::shared_ptr<const clang::CompilerInvocation> invocation;
  std::vector<Remark> remarks;

  const PathEntry* directory = nullptr;
  std::vector<const PathEntry*> searchFolders;
  SearchPath searchPath; // The same folders, by name.
  std::vector<PooledString> builtinMacros;
  LexedFile predefines;       // Predefined macros, then -D and -U, then forced headers.
  uint8_t foreignSyntax = 0;  // The Syntax bits that this language lexes unlike an outline.
  bool allowsFastPath = true; // False for frameworks, header maps and MSVC's lookup order.
  /// Changes when the installed toolchain gives other macros or folders.
  uint64_t fingerprint = 0;
};

PreprocessorConfig configurePreprocessor(const CompileOptions& options,
                                         const ToolchainFlags& toolchain, FileCache& files);

} // namespace incmap
