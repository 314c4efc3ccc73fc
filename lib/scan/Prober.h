// Prober.h - Puts one #if or one computed #include to Clang's preprocessor, and learns from its
// callbacks both the answer and every macro that the answer rests on.
#pragma once

#include "scan/Macros.h"

#include <functional>
#include <memory>

namespace clang {
class CompilerInvocation;
}

namespace incmap {

enum class Question : uint8_t { Condition, HeaderName };

struct Answer {
  bool holds = false; // For a condition.
  Symbol header;      // For a header name; empty if the macros do not give one.
  bool angled = false;
  bool malformed = false; // Clang reported an error.
  /// It depends on more than macros and headers, such as on __LINE__ or __COUNTER__.
  bool undecidable = false;
};

/// One thing that Clang consulted.
struct Premise {
  enum class Kind : uint8_t { Macro, HasInclude, HasIncludeNext };
  Kind kind = Kind::Macro;
  bool angled = false;
  Symbol name;

  bool operator==(const Premise&) const = default;
};

/// Where a question is asked.
struct Situation {
  const Macros& macros;
  std::function<bool(const Premise&)> hasInclude;

  uint32_t valueOf(const Premise& premise) const {
    if (premise.kind == Premise::Kind::Macro)
      return macros[premise.name].id();
    return hasInclude(premise) ? 1 : 0;
  }
};

/// One per thread.
class Prober {
public:
  Prober(std::shared_ptr<const clang::CompilerInvocation> invocation, SymbolTable& symbols);
  Prober(const Prober&) = delete;
  Prober& operator=(const Prober&) = delete;
  ~Prober();

  /// Appends the premises in the order that Clang consulted them.
  Answer ask(Question question, Symbol text, const Situation& situation,
             std::vector<Premise>& premises);

private:
  class Session;
  std::shared_ptr<const clang::CompilerInvocation> invocation_;
  SymbolTable& symbols_;
  std::unique_ptr<Session> session_;
};

} // namespace incmap
