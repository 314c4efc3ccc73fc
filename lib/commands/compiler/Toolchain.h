// Toolchain.h - Makes Clang take the branches that the user's own compiler takes.
//
// Code picks its headers by `__GNUC__`, `__clang__`, the target and the default standard, so
// Clang's own answers would give a GCC build the wrong edges. This finds the flags that make Clang
// predefine the same macros and search the same folders as the compiler that a command names. It
// asks that compiler if it may. Otherwise it imitates it, and doubts what only the compiler knows.
#pragma once

#include "commands/compiler/DriverQuery.h"

namespace incmap::inline commands {

struct ToolchainFlags {
  std::vector<std::string> before; // Driver arguments that the command's own may override.
  std::vector<std::string> after;
  std::vector<Remark> remarks;
  std::vector<Doubt> doubts; // Of an imitation.
  /// The command that gave the macros and system folders. Empty for an imitation.
  Words query;
  bool isOurClang = false; // So that it need not be asked.
};

/// Shared, thread-safe.
class Toolchains {
public:
  Toolchains(QueryPolicy policy, const SourceTree& tree)
      : policy_(std::move(policy)), tree_(tree), queries_(policy_, tree) {}

  const ToolchainFlags& flagsFor(const CompileOptions& options);
  DriverQueries& queries() { return queries_; }

private:
  ToolchainFlags chooseFlags(const CompileOptions& options);
  /// Returns false if the compiler is not asked, or gives no answer.
  bool ask(const CompileOptions& options, ToolchainFlags& toolchain);

  QueryPolicy policy_;
  const SourceTree& tree_;
  DriverQueries queries_;
  OnceMap<ToolchainFlags> byDialect_;
};

/// The folder that holds Clang's own include/stddef.h. Throws InputError if it is not installed.
std::string clangResourceFolder(const SourceTree& tree);

} // namespace incmap::inline commands
