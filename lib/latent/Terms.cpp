#include "latent/Terms.h"

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SmallVector.h>

#include <optional>

namespace incmap::inline latent {
namespace {

constexpr uint64_t signBit = uint64_t{1} << 63U;

uint64_t joined(uint32_t high, uint32_t low) {
  return (uint64_t{high} << 32U) | low;
}

/// A truth is 1 or 0.
uint64_t compute(Operator kind, uint64_t a, uint64_t b) {
  using enum Operator;
  const llvm::APInt x(64, a);
  const llvm::APInt y(64, b);
  switch (kind) {
  case Equal:
    return a == b ? 1 : 0;
  case Less:
    return a < b ? 1 : 0;
  case SignedLess:
    return x.slt(y) ? 1 : 0;
  case Add:
    return a + b;
  case Subtract:
    return a - b;
  case Multiply:
    return a * b;
  case Divide:
    return b != 0 ? a / b : UINT64_MAX;
  case SignedDivide:
    return b != 0 ? x.sdiv(y).getZExtValue() : x.isNegative() ? 1 : UINT64_MAX;
  case Remainder:
    return b != 0 ? a % b : a;
  case SignedRemainder:
    return b != 0 ? x.srem(y).getZExtValue() : a;
  case BitOr:
    return a | b;
  case BitXor:
    return a ^ b;
  case ShiftLeft:
    return x.shl(y).getZExtValue();
  case ShiftRight:
    return x.lshr(y).getZExtValue();
  case SignedShiftRight:
    return x.ashr(y).getZExtValue();
  default: // Both and BitAnd.
    return a & b;
  }
}

Term constantOf(Operator kind, uint64_t value, Terms& terms) {
  return kind >= Operator::Constant ? terms.number(value) : terms.truth(value != 0);
}

Formula isBelow(const Term& variable, uint64_t bound, bool isSigned) {
  Terms& terms = variable.terms();
  if (isSigned)
    return (bound < signBit ? either : both)(negation(isBelow(variable, signBit, false)),
                                             isBelow(variable, bound, false));
  return bound == 0 ? terms.truth(false)
                    : terms.make(Operator::Less, {variable.code(), terms.number(bound).code()});
}

Formula isAtMost(const Term& variable, uint64_t bound, bool isSigned) {
  return bound == (isSigned ? signBit - 1 : UINT64_MAX) ? variable.terms().truth(true)
                                                        : isBelow(variable, bound + 1, isSigned);
}

/// Empty if it cannot be put as bounds. `isOpenFirst` tells on which side the constant is not.
std::optional<Formula> compareByBounds(Operator kind, const Term& open, const Term& constant,
                                       bool isOpenFirst) {
  const auto compare = [&](const Term& part) {
    return isOpenFirst ? combine(kind, part, constant) : combine(kind, constant, part);
  };
  if (open.kind() == Operator::Choice) {
    const Formula first = compare(open.operand(1));
    return choose(open.operand(0), first, compare(open.operand(2)));
  }
  if (open.kind() != Operator::Bits)
    return std::nullopt;
  const bool isSigned = kind == Operator::SignedLess;
  if (kind != Operator::Equal && isOpenFirst)
    return isBelow(open, constant.value(), isSigned);
  const Formula atMost = isAtMost(open, constant.value(), isSigned);
  return kind == Operator::Equal ? both(atMost, negation(isBelow(open, constant.value(), false)))
                                 : negation(atMost);
}

} // namespace

Operator Term::kind() const {
  return terms_->entries_[code_ / 2].kind;
}

bool Term::isBound() const {
  return kind() == Operator::Less && operand(0).isVariable() &&
         operand(1).kind() == Operator::Constant;
}

size_t Term::arity() const {
  if (kind() == Operator::True || kind() == Operator::Constant || isVariable())
    return 0;
  return kind() == Operator::Choice ? 3 : 2;
}

Term Term::operand(size_t index) const {
  return {*terms_, terms_->entries_[code_ / 2].operands[index]};
}

uint64_t Term::value() const {
  return joined(operand(0).code(), operand(1).code());
}

std::string_view Term::symbol() const {
  return terms_->symbols_[operand(0).code()];
}

Term Terms::number(uint64_t value) {
  return make(Operator::Constant,
              {static_cast<uint32_t>(value >> 32U), static_cast<uint32_t>(value)});
}

std::array<Term, 4> Terms::variablesOf(std::string_view symbol) {
  const auto [known, isNew] = firstVariables_.try_emplace(symbol, nextCode());
  if (isNew) {
    for (const Operator kind : {Operator::Flag, Operator::Flag, Operator::Flag, Operator::Bits})
      entries_.push_back({kind, {static_cast<uint32_t>(symbols_.size())}});
    symbols_.push_back(known->first());
  }
  const uint32_t first = known->second;
  return {{{*this, first}, {*this, first + 2}, {*this, first + 4}, {*this, first + 6}}};
}

Term Terms::make(Operator kind, const std::array<uint32_t, 3>& operands) {
  const auto [known, isNew] = codes_.try_emplace(
      {joined(static_cast<uint32_t>(kind), operands[0]), joined(operands[2], operands[1])},
      nextCode());
  if (isNew)
    entries_.push_back({kind, operands});
  return {*this, known->second};
}

Formula both(const Formula& a, const Formula& b) {
  if (a == b || a.isTrue() || b.isFalse())
    return b;
  return b.isTrue() || a.isFalse() ? a : a.terms().make(Operator::Both, {a.code(), b.code()});
}

Formula either(const Formula& a, const Formula& b) {
  return negation(both(negation(a), negation(b)));
}

Term choose(const Formula& test, const Term& ifTrue, const Term& ifFalse) {
  if (test.isTrue() || test.isFalse())
    return test.isTrue() ? ifTrue : ifFalse;
  if (ifTrue.isNumber())
    return test.terms().make(Operator::Choice, {test.code(), ifTrue.code(), ifFalse.code()});
  const Formula first = both(test, ifTrue);
  return either(first, both(negation(test), ifFalse));
}

Term combine(Operator kind, const Term& a, const Term& b) {
  if (kind == Operator::Both)
    return both(a, b);
  const bool isFirstOpen = a.kind() != Operator::Constant;
  const bool isSecondOpen = b.kind() != Operator::Constant;
  if (!isFirstOpen && !isSecondOpen)
    return constantOf(kind, compute(kind, a.value(), b.value()), a.terms());
  if (kind < Operator::Constant && isFirstOpen != isSecondOpen)
    if (const std::optional<Formula> bounds =
            compareByBounds(kind, isFirstOpen ? a : b, isFirstOpen ? b : a, isFirstOpen))
      return *bounds;
  return a.terms().make(kind, {a.code(), b.code()});
}

void visitParts(const Term& whole, llvm::function_ref<bool(const Term&)> isDone,
                llvm::function_ref<void(const Term&)> visit) {
  // A formula may be as deep as a file is long, so this does not recurse.
  llvm::SmallVector<std::pair<Term, size_t>> open; // With how many operands have been seen to.
  if (!isDone(whole.withoutNegation()))
    open.emplace_back(whole.withoutNegation(), 0);
  while (!open.empty()) {
    auto& [term, seen] = open.back();
    if (seen == term.arity())
      visit(open.pop_back_val().first);
    else if (const Term operand = term.operand(seen++).withoutNegation(); !isDone(operand))
      open.emplace_back(operand, 0);
  }
}

std::vector<Term> variablesIn(std::span<const Term> wholes) {
  std::vector<Term> variables;
  llvm::DenseSet<uint32_t> seen;
  for (const Term& whole : wholes)
    visitParts(
        whole, [&](const Term& part) { return !seen.insert(part.code()).second; },
        [&](const Term& part) {
          if (part.isVariable())
            variables.push_back(part);
        });
  return variables;
}

Term Model::fillIn(const Term& whole, llvm::function_ref<bool(const Term&)> chosen) const {
  llvm::DenseMap<uint32_t, uint32_t> codes;
  const auto replaced = [&](const Term& term) {
    return Term(term.terms(), codes.lookup(term.withoutNegation().code()) ^ (term.code() & 1U));
  };
  const auto rebuilt = [&](const Term& part) {
    if (part.arity() == 0)
      return part.isVariable() && chosen(part) ? termOf(part) : part;
    const Term a = replaced(part.operand(0));
    const Term b = replaced(part.operand(1));
    return part.arity() == 2 ? combine(part.kind(), a, b) : choose(a, b, replaced(part.operand(2)));
  };
  visitParts(
      whole, [&](const Term& part) { return codes.count(part.code()) != 0; },
      [&](const Term& part) { codes.try_emplace(part.code(), rebuilt(part).code()); });
  return replaced(whole);
}

uint64_t Model::valueOf(const Term& term) const {
  const auto known = [&](const Term& part) {
    return values_.lookup(part.withoutNegation().code()) ^ (part.code() & 1U);
  };
  const auto computed = [&](const Term& part) -> uint64_t {
    if (part.arity() == 0)
      return part.isTrue() ? 1 : part.value();
    const uint64_t first = known(part.operand(0));
    return part.arity() == 2 ? compute(part.kind(), first, known(part.operand(1)))
                             : known(part.operand(first != 0 ? 1 : 2));
  };
  visitParts(
      term, [&](const Term& part) { return part.isVariable() || values_.count(part.code()) != 0; },
      [&](const Term& part) { values_.try_emplace(part.code(), computed(part)); });
  return known(term);
}

Term Model::termOf(const Term& term) const {
  return constantOf(term.kind(), valueOf(term), term.terms());
}

} // namespace incmap::inline latent
