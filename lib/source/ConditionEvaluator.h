// ConditionEvaluator.h - Has Clang evaluate one #if or one computed #include.
//
// An evaluator of our own would differ from the compiler's in a hundred small ways. So each
// expression goes to a Clang preprocessor that is kept running, and that gets its macros from our
// table only as it asks for them. That way we learn both the result and every macro that it rests
// on, even one whose name was made by token pasting.
#pragma once

#include "source/MacroTable.h"

#include <functional>
#include <memory>

namespace clang {
class CompilerInvocation;
}

namespace incmap::inline source {

enum class ExpressionKind : uint8_t { Condition, HeaderName };

struct Evaluation {
  bool holds = false;  // For a condition.
  PooledString header; // For a header name; empty if the macros do not give one.
  bool angled = false;
  bool malformed = false; // Clang reported an error.
  /// It depends on more than macros and headers, such as on __LINE__ or __COUNTER__.
  bool undecidable = false;
  bool isOverLimit = false; // That is why it is undecidable.
};

/// One thing that Clang consulted.
struct Consulted {
  enum class Kind : uint8_t { Macro, HasInclude, HasIncludeNext };
  Kind kind = Kind::Macro;
  bool angled = false;
  PooledString name;

  bool operator==(const Consulted&) const = default;
};

/// Where an expression stands.
struct EvaluationContext {
  const MacroTable& macros;
  std::function<bool(const Consulted&)> hasInclude;

  uint32_t valueOf(const Consulted& consulted) const {
    if (consulted.kind == Consulted::Kind::Macro)
      return macros[consulted.name].id();
    return hasInclude(consulted) ? 1 : 0;
  }
};

/// One per thread.
class ConditionEvaluator {
public:
  ConditionEvaluator(std::shared_ptr<const clang::CompilerInvocation> invocation,
                     StringPool& strings);
  ConditionEvaluator(const ConditionEvaluator&) = delete;
  ConditionEvaluator& operator=(const ConditionEvaluator&) = delete;
  ~ConditionEvaluator();

  /// Appends what Clang consulted, in order.
  Evaluation evaluate(ExpressionKind kind, PooledString text, const EvaluationContext& context,
                      std::vector<Consulted>& consultedItems);

private:
  class Instance;
  std::shared_ptr<const clang::CompilerInvocation> invocation_;
  StringPool& strings_;
  std::unique_ptr<Instance> instance_;
};

} // namespace incmap::inline source
