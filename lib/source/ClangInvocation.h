// ClangInvocation.h - Clang's settings for one run, made safe for a tool that only reads.
#pragma once

#include <memory>
#include <string>

namespace clang {
class CompilerInvocation;
}

namespace incmap::inline source {

/// Clears every setting that would have Clang write a file or load code. The scan drops such flags
/// too; this also covers those that it does not know.
void disableSideEffects(clang::CompilerInvocation& invocation);

/// C++ for no particular machine, to evaluate conditions outside any build.
std::shared_ptr<const clang::CompilerInvocation> neutralInvocation();

/// The #define lines that Clang starts with on this machine, posing as GCC as it does by default.
const std::string& neutralPredefines();

/// LLVM can name more targets than Clang can preprocess for.
bool clangKnowsTarget(const std::string& target);

std::string clangVersion();

} // namespace incmap::inline source
