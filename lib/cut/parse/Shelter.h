// Shelter.h - Runs Clang's parser where neither deep code nor a crash can end the process.
//
// Clang recurses once for each `else if`, label or operator in a chain, so generated code needs a
// far larger stack than a thread usually has, and no size is enough for all code.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <optional>
#include <string>

namespace incmap::inline cut {

/// Runs `work` on a thread of its own, and waits. Returns why it did not finish, if it did not.
std::optional<std::string> runSheltered(llvm::function_ref<void()> work);

} // namespace incmap::inline cut
