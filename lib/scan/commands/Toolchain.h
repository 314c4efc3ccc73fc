// Toolchain.h - Makes Clang take the branches that the user's own compiler takes.
#pragma once

#include "scan/commands/CompileCommands.h"

#include <map>
#include <mutex>

namespace incmap {

struct ToolchainFlags {
  std::vector<std::string> before; // Driver arguments that the command's own may override.
  std::vector<std::string> after;
  std::vector<Remark> remarks;
};

/// Shared, thread-safe. Works from names and installed files, and runs a compiler only if its
/// absolute path matches one of the wildcards in `mayRun`.
class Toolchains {
public:
  explicit Toolchains(std::vector<std::string> mayRun) : mayRun_(std::move(mayRun)) {}

  const ToolchainFlags& flagsFor(const CompileOptions& options);

private:
  std::vector<std::string> mayRun_;
  std::mutex lock_;
  std::map<std::string, ToolchainFlags> byDialect_;
};

/// The folder that holds Clang's own include/stddef.h. Throws InputError if it is not installed.
std::string clangResourceFolder();

} // namespace incmap
