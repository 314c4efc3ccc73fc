// Compiler.h - Makes Clang take the branches that the user's own compiler takes.
#pragma once

#include "scan/Commands.h"

#include <map>
#include <mutex>

namespace incmap {

struct Disguise {
  std::vector<std::string> before; // Driver arguments that the command's own may override.
  std::vector<std::string> after;
  std::vector<Remark> remarks;
};

/// Shared, thread-safe. Works from names and installed files, and runs a compiler only if its
/// absolute path matches one of the wildcards in `mayRun`.
class Compilers {
public:
  explicit Compilers(std::vector<std::string> mayRun) : mayRun_(std::move(mayRun)) {}

  const Disguise& disguiseFor(const Recipe& recipe);

private:
  std::vector<std::string> mayRun_;
  std::mutex lock_;
  std::map<std::string, Disguise> byDialect_;
};

/// The folder that holds Clang's own include/stddef.h. Throws InputError if it is not installed.
std::string clangResourceFolder();

} // namespace incmap
