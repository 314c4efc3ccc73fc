// Guards.h - Which #define Doxygen takes for a header guard.
//
// Doxygen hides a guard from the docs, and does not define it. It cannot see the whole file as it
// goes, so it takes for one the first `#define X` or `#define X 1` that follows a test of X. That
// also catches a default such as `#ifndef USE_A` / `#define USE_A 1`, unless something before it
// has shown that the file has no guard. Later conditions hang on which it was.
#pragma once

#include "source/Directives.h"
#include "support/Text.h"

namespace incmap::inline doxygen {

enum class Definition : uint8_t { Macro, EmptyGuard, GuardOfOne };

class GuardWatcher {
public:
  /// On starting a header, or any file that is included.
  void expectGuard() { expected_ = true; }
  /// After `#pragma once`, or at the #endif of a skipped branch.
  void expectNone() { expected_ = false; }

  void pass(const Interlude& code) {
    expected_ &= !code.hasCall;
    if (code.hasDocComment)
      lastTested_ = {};
  }

  void noteTest(PooledString name) { lastTested_ = name; }

  Definition classify(const Directive& define, bool inBraces) {
    const std::string_view text = define.text.text();
    const std::string_view body =
        trimmed(text.substr(std::min(text.size(), define.name.text().size())));
    const bool isEmpty = body.empty() && define.trailer == Trailer::None;
    if (!isEmpty && (body != "1" || define.trailer == Trailer::Comment))
      return Definition::Macro;
    const bool isGuard = std::exchange(expected_, false) && !inBraces && define.name == lastTested_;
    if (!isGuard)
      return Definition::Macro;
    return isEmpty ? Definition::EmptyGuard : Definition::GuardOfOne;
  }

private:
  bool expected_ = false;
  PooledString lastTested_;
};

} // namespace incmap::inline doxygen
