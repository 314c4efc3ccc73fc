#include "source/ExpansionGuard.h"

#include "support/Limits.h"

#include <clang/Lex/Preprocessor.h>

#include <algorithm>
#include <sys/resource.h>

namespace incmap {
namespace {

/// Not the address of a variable, which a sanitizer may move to the heap.
uintptr_t stackPosition() {
  return reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
}

/// Half of the smallest stack that a thread may have. Without a ulimit, threads get 2 MiB.
size_t usableStack() {
  rlimit limit{};
  const bool isLimited = ::getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY;
  return std::min<size_t>(limits::macroStackBytes,
                          isLimited ? limit.rlim_cur / 2 : limits::mebibyte);
}

} // namespace

ExpansionGuard::ExpansionGuard(clang::Preprocessor& preprocessor, unsigned divisor)
    : preprocessor_(preprocessor), stackBytes_(usableStack() / divisor) {
  start();
  preprocessor.setPreprocessToken(true);
  // The token is the very one that Preprocessor::Lex is about to return.
  preprocessor.setTokenWatcher(
      [this](const clang::Token& token) { watch(const_cast<clang::Token&>(token)); });
}

void ExpansionGuard::start() {
  stackStart_ = stackPosition();
}

void ExpansionGuard::watch(clang::Token& token) {
  if (preprocessor_.getTokenCount() != codeTokens_) {
    codeTokens_ = preprocessor_.getTokenCount();
    innerTokens_ = 0;
    unwinding_ = false;
    return;
  }
  unwinding_ |= ++innerTokens_ > limits::macroTokens || stackPosition() + stackBytes_ < stackStart_;
  if (!unwinding_)
    return;
  hasIntervened_ = true;
  namespace tok = clang::tok;
  if (token.is(tok::identifier))
    token.setFlag(clang::Token::DisableExpand);
  else if (token.isOneOf(tok::l_paren, tok::exclaim, tok::tilde, tok::plus, tok::minus,
                         tok::question))
    token.setKind(tok::unknown);
}

} // namespace incmap
