// Terms.h - Truths and 64-bit numbers that hang on variables.
//
// A walk builds millions of terms and asks about few, so a term is only a place in a table, in
// which equal terms share one. Constants are folded, and a comparison of a variable with a constant
// is put as bounds of one kind, `variable < constant` without signs, which need no arithmetic.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringMap.h>

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace incmap::inline latent {

/// They mean what they do in SMT-LIB, where a division by zero and a long shift have values too.
enum class Operator : uint8_t {
  // Truths.
  True,
  Flag, // A variable.
  Both,
  Equal,
  Less,
  SignedLess,
  // Numbers.
  Constant,
  Bits, // A variable.
  Choice,
  Add,
  Subtract,
  Multiply,
  Divide,
  SignedDivide,
  Remainder,
  SignedRemainder,
  BitAnd,
  BitOr,
  BitXor,
  ShiftLeft,
  ShiftRight,
  SignedShiftRight,
};

class Terms;

/// Valid while its table lives.
class Term {
public:
  Term(Terms& terms, uint32_t code) : terms_(&terms), code_(code) {}

  Terms& terms() const { return *terms_; }
  /// Twice its place in the table, and one more if it is a truth that is negated.
  uint32_t code() const { return code_; }
  bool isNegated() const { return (code_ & 1U) != 0; }
  Term withoutNegation() const { return {*terms_, code_ & ~1U}; }
  bool isTrue() const { return code_ == 0; }
  bool isFalse() const { return code_ == 1; }
  bool operator==(const Term&) const = default;

  // These disregard a negation.
  Operator kind() const;
  bool isNumber() const { return kind() >= Operator::Constant; }
  bool isVariable() const { return kind() == Operator::Flag || kind() == Operator::Bits; }
  /// Whether it is `variable < constant`.
  bool isBound() const;
  size_t arity() const;
  Term operand(size_t index) const;
  uint64_t value() const;          // Of a constant.
  std::string_view symbol() const; // Of a variable.

private:
  Terms* terms_;
  uint32_t code_;
};

/// A term that is true or false.
using Formula = Term;

class Terms {
public:
  Terms() = default;
  Terms(const Terms&) = delete;
  Terms& operator=(const Terms&) = delete;
  ~Terms() = default;

  Formula truth(bool holds) { return {*this, holds ? 0U : 1U}; }
  Term number(uint64_t value);
  /// Each symbol has three flags, and then a number.
  std::array<Term, 4> variablesOf(std::string_view symbol);
  /// The term just as it is given. The functions below simplify first.
  Term make(Operator kind, const std::array<uint32_t, 3>& operands);
  size_t size() const { return entries_.size(); }

private:
  friend class Term;
  struct Entry {
    Operator kind = Operator::True;
    std::array<uint32_t, 3> operands = {}; // Codes, the halves of a value, or a symbol's place.
  };

  uint32_t nextCode() const { return static_cast<uint32_t>(2 * entries_.size()); }

  std::vector<Entry> entries_{Entry()};
  llvm::DenseMap<std::pair<uint64_t, uint64_t>, uint32_t> codes_;
  llvm::StringMap<uint32_t> firstVariables_;
  std::vector<std::string_view> symbols_;
};

inline Formula negation(const Formula& a) {
  return {a.terms(), a.code() ^ 1U};
}
Formula both(const Formula& a, const Formula& b);
Formula either(const Formula& a, const Formula& b);
/// Of two truths or of two numbers.
Term choose(const Formula& test, const Term& ifTrue, const Term& ifFalse);
/// For an operator of two operands.
Term combine(Operator kind, const Term& a, const Term& b);
inline Formula equals(const Term& number, uint64_t value) {
  return combine(Operator::Equal, number, number.terms().number(value));
}

/// Visits the term and its parts without their negations, each after its operands. It skips what
/// `isDone`, which a visit must make it.
void visitParts(const Term& whole, llvm::function_ref<bool(const Term&)> isDone,
                llvm::function_ref<void(const Term&)> visit);
/// Each comes once.
std::vector<Term> variablesIn(std::span<const Term> wholes);

/// A value for each variable, which is 0 or false unless it is set.
class Model {
public:
  /// Only before the first question.
  void set(const Term& variable, uint64_t value) { values_[variable.code()] = value; }
  bool isSet(const Term& variable) const { return values_.count(variable.code()) != 0; }
  uint64_t valueOf(const Term& term) const;
  bool holds(const Formula& formula) const { return valueOf(formula) != 0; }
  /// The value as a constant.
  Term termOf(const Term& term) const;
  /// The term with the values of the variables that are `chosen` put in.
  Term fillIn(const Term& whole, llvm::function_ref<bool(const Term&)> chosen) const;

private:
  mutable llvm::DenseMap<uint32_t, uint64_t> values_; // Also of the terms that were asked about.
};

} // namespace incmap::inline latent
