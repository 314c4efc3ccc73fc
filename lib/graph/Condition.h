// Condition.h - The preprocessor condition under which an include stands.
//
// Conditions are negated for #else, joined along a chain of includes, and searched for the macros
// that would make them true. Done on text, each of those goes wrong somewhere: `!A and B` is not
// the negation of `A and B`. So a condition is a tree of its logical operators, and whatever
// lies below those, such as `LEVEL > 3`, is a leaf. Each node keeps its text as the author wrote
// it, which is what reports show and saved graphs store. Nothing is evaluated here.
#pragma once

#include <llvm/ADT/StringMap.h>

#include <compare>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline graph {

/// An immutable value that is cheap to copy.
class Condition {
public:
  enum class Kind : uint8_t {
    True, // No condition at all, or a literal such as `1`.
    False,
    Defined,    // `defined(NAME)`
    Macro,      // A bare `NAME`.
    Expression, // Any other leaf.
    Not,
    All,
    Any,
  };

  /// No condition.
  Condition() = default;
  /// `text` is what follows #if. Text that makes no sense is one Expression.
  static Condition parse(std::string_view text);
  /// Joins with &&, leaving out repeats and conditions that always hold.
  static Condition allOf(std::span<const Condition> conditions);
  Condition negated() const;

  Kind kind() const;
  /// The macro of a Defined or a Macro.
  const std::string& name() const;
  /// One for Not, and several for All and Any.
  std::span<const Condition> operands() const;
  const std::string& text() const;
  bool empty() const { return node_ == nullptr; }

  /// Whether it is a literal such as `1` or `!0`, or one such as `0`.
  bool isAlways() const;
  bool isNever() const;

  bool operator==(const Condition& other) const { return text() == other.text(); }
  std::strong_ordering operator<=>(const Condition& other) const { return text() <=> other.text(); }

private:
  struct Node;
  class Parser;
  explicit Condition(Node node);

  std::shared_ptr<const Node> node_;
};

/// Parses each text once, as thousands of includes stand under the same few conditions.
class ConditionParser {
public:
  const Condition& parse(std::string_view text);

private:
  llvm::StringMap<Condition> known_;
};

} // namespace incmap::inline graph
