#include "latent/Formulas.h"

#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace incmap::inline latent {
namespace {

constexpr unsigned width = 64;
constexpr char unknownMark = '?';

z3::expr choose(const Formula& test, const z3::expr& ifTrue, const z3::expr& ifFalse) {
  if (test.is_true() || test.is_false())
    return test.is_true() ? ifTrue : ifFalse;
  return z3::ite(test, ifTrue, ifFalse);
}

PpNumber numberOf(const z3::expr& bits, const Formula& isUnsigned) {
  return {bits, isUnsigned, bits != 0};
}

/// 0 for what is no binary operator.
unsigned precedenceOf(const std::string& token) {
  static const std::map<std::string, unsigned> precedences{
      {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
      {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
      {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};
  const auto found = precedences.find(token);
  return found != precedences.end() ? found->second : 0;
}

struct NoExpression {};

class ExpressionParser {
public:
  ExpressionParser(const std::vector<ExpandedToken>& tokens, z3::context& context,
                   const std::function<PpNumber(const ExpandedToken&)>& valueOf)
      : tokens_(tokens), context_(context), valueOf_(valueOf), isFaulty_(context.bool_val(false)) {}

  ConditionFormula run() {
    const Formula holds = conditional(context_.bool_val(true), 0).isTrue;
    if (next_ != tokens_.size())
      throw NoExpression();
    return isConstant_ ? ConditionFormula{holds.simplify(), isFaulty_.simplify()}
                       : ConditionFormula{holds, isFaulty_};
  }

private:
  bool accept(std::string_view text) {
    const bool isThere = next_ < tokens_.size() && tokens_[next_].text == text;
    next_ += isThere ? 1 : 0;
    return isThere;
  }

  void expect(std::string_view text) {
    if (!accept(text))
      throw NoExpression();
  }

  // `isLive` says when the operators around it do not skip this operand.
  PpNumber conditional(const Formula& isLive, unsigned depth) {
    PpNumber test = binary(1, isLive, depth);
    if (!accept("?"))
      return test;
    const PpNumber first = conditional(both(isLive, test.isTrue), depth + 1);
    expect(":");
    const PpNumber second = conditional(both(isLive, negation(test.isTrue)), depth + 1);
    return numberOf(choose(test.isTrue, first.bits, second.bits),
                    either(first.isUnsigned, second.isUnsigned));
  }

  PpNumber binary(unsigned lowest, const Formula& isLive, unsigned depth) {
    PpNumber left = unary(isLive, depth);
    while (next_ < tokens_.size() && precedenceOf(tokens_[next_].text) >= lowest) {
      const std::string& name = tokens_[next_++].text;
      const Formula needsRight = name == "&&"   ? both(isLive, left.isTrue)
                                 : name == "||" ? both(isLive, negation(left.isTrue))
                                                : isLive;
      const PpNumber right = binary(precedenceOf(name) + 1, needsRight, depth);
      if (name == "/" || name == "%")
        isFaulty_ = either(isFaulty_, both(isLive, negation(right.isTrue)));
      left = apply(name, left, right);
    }
    return left;
  }

  PpNumber apply(const std::string& name, const PpNumber& left, const PpNumber& right) {
    const z3::expr& a = left.bits;
    const z3::expr& b = right.bits;
    const Formula isUnsigned = either(left.isUnsigned, right.isUnsigned);
    const auto isLess = [&](const z3::expr& x, const z3::expr& y) {
      return choose(isUnsigned, z3::ult(x, y), x < y);
    };
    if (name == "&&" || name == "||")
      return PpNumber::of((name == "&&" ? both : either)(left.isTrue, right.isTrue));
    if (name == "==" || name == "!=")
      return PpNumber::of(name == "==" ? a == b : a != b);
    if (name == "<" || name == ">")
      return PpNumber::of(name == "<" ? isLess(a, b) : isLess(b, a));
    if (name == "<=" || name == ">=")
      return PpNumber::of(!(name == "<=" ? isLess(b, a) : isLess(a, b)));
    if (name == "<<" || name == ">>")
      return shift(name == "<<", left, b);
    switch (name.front()) {
    case '|':
      return numberOf(a | b, isUnsigned);
    case '^':
      return numberOf(a ^ b, isUnsigned);
    case '&':
      return numberOf(a & b, isUnsigned);
    case '+':
      return numberOf(a + b, isUnsigned);
    case '-':
      return numberOf(a - b, isUnsigned);
    case '*':
      return numberOf(a * b, isUnsigned);
    case '/':
      return numberOf(choose(isUnsigned, z3::udiv(a, b), a / b), isUnsigned);
    default:
      return numberOf(choose(isUnsigned, z3::urem(a, b), z3::srem(a, b)), isUnsigned);
    }
  }

  /// GCC and Clang differ about a count that is negative or too large.
  PpNumber shift(bool isLeft, const PpNumber& value, const z3::expr& count) {
    const z3::expr shifted =
        isLeft ? z3::shl(value.bits, count)
               : choose(value.isUnsigned, z3::lshr(value.bits, count), z3::ashr(value.bits, count));
    const MacroVariables other(context_, unknownSymbol("the compiler's way with long shifts",
                                                       std::to_string(shifted.id())));
    return numberOf(choose(z3::ult(count, width).simplify(), shifted, other.bits),
                    value.isUnsigned);
  }

  PpNumber unary(const Formula& isLive, unsigned depth) {
    if (next_ == tokens_.size() || depth > limits::nesting)
      throw NoExpression();
    if (accept("(")) {
      PpNumber inner = conditional(isLive, depth + 1);
      expect(")");
      return inner;
    }
    const ExpandedToken& token = tokens_[next_++];
    if (!isOneOf(token.text, {"!", "~", "-", "+"}))
      return operand(token);
    const PpNumber value = unary(isLive, depth + 1);
    if (token.text == "!")
      return PpNumber::of(negation(value.isTrue));
    return token.text == "+"
               ? value
               : numberOf(token.text == "-" ? -value.bits : ~value.bits, value.isUnsigned);
  }

  PpNumber operand(const ExpandedToken& token) {
    if (token.role != ExpandedToken::Role::Plain) {
      PpNumber value = valueOf_(token);
      isConstant_ &= value.bits.is_numeral();
      return value;
    }
    if (token.kind == PpToken::Kind::Name)
      return PpNumber::of(context_.bool_val(token.text == "true"));
    if (token.text.size() == 3 && token.text.front() == '\'' && llvm::isPrint(token.text[1]))
      return constant(static_cast<uint64_t>(token.text[1]), false);
    const std::string text = lowerCase(replaceAll(token.text, "'", ""));
    const llvm::StringRef digits = llvm::StringRef(text).rtrim("ulz");
    uint64_t value = 0;
    if (token.kind != PpToken::Kind::Number || digits.getAsInteger(0, value))
      throw NoExpression();
    return constant(value, contains(text, "u") || value > INT64_MAX);
  }

  PpNumber constant(uint64_t value, bool isUnsigned) {
    return {context_.bv_val(value, width), context_.bool_val(isUnsigned),
            context_.bool_val(value != 0)};
  }

  const std::vector<ExpandedToken>& tokens_;
  z3::context& context_;
  const std::function<PpNumber(const ExpandedToken&)>& valueOf_;
  size_t next_ = 0;
  Formula isFaulty_;
  bool isConstant_ = true;
};

} // namespace

Formula both(const Formula& a, const Formula& b) {
  if (a.isSameAs(b) || a.isTrue() || b.isFalse())
    return b;
  return b.isTrue() || a.isFalse() ? a : Formula(a && b);
}

Formula either(const Formula& a, const Formula& b) {
  if (a.isSameAs(b) || a.isFalse() || b.isTrue())
    return b;
  return b.isFalse() || a.isTrue() ? a : Formula(a || b);
}

Formula negation(const Formula& a) {
  if (a.isTrue() || a.isFalse())
    return a.ctx().bool_val(a.isFalse());
  return a.is_not() ? a.arg(0) : !a;
}

std::string unknownSymbol(std::string_view description, std::string_view key) {
  return fmt::format("{}{}\n{}", unknownMark, printable(description), printable(key));
}

std::string_view descriptionOf(std::string_view symbol) {
  return symbol.starts_with(unknownMark) ? symbol.substr(1, symbol.rfind('\n') - 1) : "";
}

std::vector<std::string> symbolsIn(const Formula& formula) {
  std::vector<std::string> symbols;
  llvm::DenseSet<unsigned> seen;
  for (std::vector<z3::expr> open{formula}; !open.empty();) {
    const z3::expr term = open.back();
    open.pop_back();
    if (!seen.insert(term.id()).second)
      continue;
    if (term.is_const() && term.decl().decl_kind() == Z3_OP_UNINTERPRETED)
      symbols.push_back(term.decl().name().str().substr(1));
    for (unsigned index = 0; index < term.num_args(); ++index)
      open.push_back(term.arg(index));
  }
  sortUnique(symbols);
  return symbols;
}

MacroVariables::MacroVariables(z3::context& context, const std::string& symbol)
    : isDefined(context.bool_const(("d" + symbol).c_str())),
      bits(context.bv_const(("b" + symbol).c_str(), width)),
      isUnsigned(context.bool_const(("u" + symbol).c_str())),
      takesArguments(context.bool_const(("a" + symbol).c_str())) {}

PpNumber PpNumber::of(const Formula& truth) {
  z3::context& context = truth.ctx();
  return {choose(truth, context.bv_val(1, width), context.bv_val(0, width)),
          context.bool_val(false), truth};
}

PpNumber PpNumber::of(const MacroVariables& macro) {
  const Formula hasValue = macro.isDefined && !macro.takesArguments;
  return {z3::ite(hasValue, macro.bits, macro.bits.ctx().bv_val(0, width)),
          hasValue && macro.isUnsigned, hasValue && macro.bits != 0};
}

std::optional<ConditionFormula>
formulaOf(const std::vector<ExpandedToken>& tokens, z3::context& context,
          const std::function<PpNumber(const ExpandedToken&)>& valueOf) {
  try {
    return ExpressionParser(tokens, context, valueOf).run();
  } catch (const NoExpression&) {
    return std::nullopt;
  }
}

} // namespace incmap::inline latent
