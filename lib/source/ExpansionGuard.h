// ExpansionGuard.h - Keeps macro expansion within the limits on its size and its depth.
//
// A few lines of macros can expand to any amount of text, and Clang recurses once for each nested
// operator of a condition and each nested macro call. It has no limit of its own and no way to be
// stopped. So this weighs each expansion before Clang makes it, and watches every token. Once a
// limit is passed, it turns expansion off, spoils the tokens that would lead deeper, and puts the
// end of the file in place of the next token of code.
#pragma once

#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace clang {
class MacroArgs;
class MacroInfo;
class Preprocessor;
class SourceLocation;
class Token;
} // namespace clang

namespace incmap::inline source {

/// Must outlive the preprocessor's last token.
class ExpansionGuard {
public:
  /// A trial gets only a part of each limit, so that a whole unit decides what is over it.
  enum class Scope : uint8_t { Unit, Trial };
  /// Is told the first limit that is passed, with the remedy, and where in a file that happened.
  using OnStop = std::function<void(clang::SourceLocation, std::string)>;

  /// Takes the preprocessor's one token watcher, and hands on each token of code to `onCode`.
  ExpansionGuard(clang::Preprocessor& preprocessor, Scope scope, OnStop onStop = {},
                 std::function<void(const clang::Token&)> onCode = {});
  ExpansionGuard(const ExpansionGuard&) = delete;
  ExpansionGuard& operator=(const ExpansionGuard&) = delete;

  /// Counts from nothing again, and measures the stack from the caller's frame on.
  void start();
  /// If so, nothing that the preprocessor has said since can be trusted.
  bool hasStopped() const { return hasStopped_; }

private:
  class Listener;

  void expand(const clang::Token& name, const clang::MacroInfo& macro, clang::MacroArgs* arguments);
  void weigh(const clang::Token& name, const clang::MacroInfo& macro, clang::MacroArgs* arguments);
  void charge(size_t work, const clang::Token& name);
  void checkRun(size_t tokens, const clang::Token& token);
  void watch(clang::Token& token);
  void checkStack(const clang::Token& token);
  void stop(clang::SourceLocation at, fmt::format_string<size_t&> cause, size_t limit);

  clang::Preprocessor& preprocessor_;
  OnStop onStop_;
  std::function<void(const clang::Token&)> onCode_;
  size_t share_; // What the limits are divided by.
  size_t stackBytes_;
  uintptr_t stackStart_ = 0;
  unsigned codeTokens_ = 0;
  unsigned openCalls_ = 0; // Whose arguments are being expanded.
  size_t workInUnit_ = 0;
  size_t workInCall_ = 0; // Of a macro that a file names, and of all those that it leads to.
  size_t codeInCall_ = 0;
  size_t readInRow_ = 0; // Since that call or the last token of code.
  bool hasStopped_ = false;
};

} // namespace incmap::inline source
