// Toolchain.h - Makes Clang take the branches that the user's own compiler takes.
//
// Code picks its headers by `__GNUC__`, `__clang__`, the target and the default standard, so
// Clang's own answers would give a GCC build the wrong edges. Given the compiler that a command
// names (Compiler.h), this finds the flags that make Clang predefine the same macros and search the
// same folders.
#pragma once

#include "commands/CompileCommands.h"

#include <map>
#include <mutex>

namespace incmap::inline commands {

struct ToolchainFlags {
  std::vector<std::string> before; // Driver arguments that the command's own may override.
  std::vector<std::string> after;
  std::vector<Remark> remarks;
  bool queried = false; // The macros and system folders are the compiler's own.
};

/// Undefines the macros and operators of Clang that GCC lacks in that version.
void hideClang(unsigned gccMajor, bool usesClangsHeaders, ToolchainFlags& toolchain);

/// Shared, thread-safe. Works from names and installed files, and runs a compiler only if its
/// absolute path matches one of the wildcards in `mayRun`.
class Toolchains {
public:
  Toolchains(std::vector<std::string> mayRun, const SourceTree& tree)
      : mayRun_(std::move(mayRun)), tree_(tree) {}

  const ToolchainFlags& flagsFor(const CompileOptions& options);

private:
  std::vector<std::string> mayRun_;
  const SourceTree& tree_;
  std::mutex lock_;
  std::map<std::string, ToolchainFlags> byDialect_;
};

/// The folder that holds Clang's own include/stddef.h. Throws InputError if it is not installed.
std::string clangResourceFolder(const SourceTree& tree);

} // namespace incmap::inline commands
