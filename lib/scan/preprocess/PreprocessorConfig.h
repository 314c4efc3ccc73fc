// PreprocessorConfig.h - The state in which a unit starts: its predefined macros and its search
// path, as Clang's driver makes them from a command's options.
#pragma once

#include "commands/compiler/Toolchain.h"
#include "scan/preprocess/WatchedFileSystem.h"

namespace clang {
class CompilerInvocation;
}

namespace incmap::inline scan {

struct PreprocessorConfig {
  /// Null if the driver refused the options; the remarks say why.
  std::shared_ptr<const clang::CompilerInvocation> invocation;
  std::vector<Remark> remarks;
  std::vector<Doubt> doubts; // Those that matter only if an include depends on their macros.
  Words statedMacros;
  Words query; // As in ToolchainFlags.

  FileAccess access;
  std::vector<const PathEntry*> searchFolders;
  SearchPath searchPath; // The same folders, by name.
  std::vector<PooledString> builtinMacros;
  bool hasAngledUserFolders = false;   // As opposed to system folders.
  std::vector<NameKey> sought;         // The names on every path that the driver asked about.
  LexedFile predefines;                // Predefined macros, then -D and -U, then forced headers.
  SyntaxSet foreignSyntax;             // What this language lexes unlike lexFile.
  std::optional<std::string> obstacle; // What rules out the fast scan.
  bool hasImports = false;             // Whether the language has them.
  /// In a header that was found beside its includer, GCC starts #include_next at the first folder
  /// of the search path. Clang goes on from where that includer would.
  bool restartsIncludeNext = false;
  /// Changes when the installed toolchain gives other macros or folders.
  uint64_t fingerprint = 0;
};

PreprocessorConfig configurePreprocessor(const CompileOptions& options,
                                         const ToolchainFlags& toolchain, FileCache& files);

} // namespace incmap::inline scan
