// ExpansionGuard.h - Keeps macro expansion from overflowing the stack.
//
// Clang recurses once for each nested operator of a condition and each nested macro call, and a few
// lines of macros can expand to any number of either. It has no limit of its own and no way to be
// stopped. So this watches every token, and once the stack is deep or the tokens too many, spoils
// those that would lead deeper. Clang then reports an error and unwinds.
#pragma once

#include <cstddef>
#include <cstdint>

namespace clang {
class Preprocessor;
class Token;
} // namespace clang

namespace incmap {

/// Must outlive the preprocessor's last token.
class ExpansionGuard {
public:
  /// Allows one part in `divisor` of the limit on the stack.
  ExpansionGuard(clang::Preprocessor& preprocessor, unsigned divisor);
  ExpansionGuard(const ExpansionGuard&) = delete;
  ExpansionGuard& operator=(const ExpansionGuard&) = delete;

  /// Measures the stack from the caller's frame on.
  void start();
  /// If so, some tokens were spoilt, and no result can be trusted.
  bool hasIntervened() const { return hasIntervened_; }

private:
  void watch(clang::Token& token);

  clang::Preprocessor& preprocessor_;
  size_t stackBytes_;
  uintptr_t stackStart_ = 0;
  unsigned codeTokens_ = 0;
  unsigned innerTokens_ = 0; // Since the last token of code.
  bool unwinding_ = false;
  bool hasIntervened_ = false;
};

} // namespace incmap
