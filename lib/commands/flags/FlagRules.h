// FlagRules.h - The flags that Clang's driver understands but does not get, and why.
#pragma once

#include <cstdint>

namespace llvm::opt {
class Option;
}

namespace incmap::inline commands {

enum class FlagEffect : uint8_t {
  MayPreprocess, // It goes to the driver.
  None,          // It concerns only outputs, warnings, debugging or linking. Dropped silently.
  Writes,        // It writes or prints something else. Listed without its value.
  LoadsOrRuns,   // Listed.
  Inimitable,    // It changes preprocessing in a way that Clang's libraries cannot follow.
};

/// `option` is not an alias.
FlagEffect effectOf(const llvm::opt::Option& option);

} // namespace incmap::inline commands
