#include "latent/Formulas.h"

#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace incmap::inline latent {
namespace {

constexpr unsigned width = 64;
constexpr char unknownMark = '?';

PpNumber numberOf(const Term& bits, const Formula& isUnsigned) {
  return {bits, isUnsigned, negation(equals(bits, 0))};
}

Term combineBySign(const Formula& isUnsigned, Operator plain, Operator withSigns, const Term& a,
                   const Term& b) {
  const Term ifUnsigned = combine(plain, a, b);
  return choose(isUnsigned, ifUnsigned, combine(withSigns, a, b));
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
  ExpressionParser(const std::vector<ExpandedToken>& tokens, Terms& terms,
                   const std::function<PpNumber(const ExpandedToken&)>& valueOf)
      : tokens_(tokens), terms_(terms), valueOf_(valueOf), isFaulty_(terms.truth(false)) {}

  ConditionFormula run() {
    const Formula holds = conditional(terms_.truth(true), 0).isTrue;
    if (next_ != tokens_.size())
      throw NoExpression();
    return {holds, isFaulty_};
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
    const PpNumber test = binary(1, isLive, depth);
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
    using enum Operator;
    const Term& a = left.bits;
    const Term& b = right.bits;
    const Formula isUnsigned = either(left.isUnsigned, right.isUnsigned);
    const auto isLess = [&](const Term& x, const Term& y) {
      return combineBySign(isUnsigned, Less, SignedLess, x, y);
    };
    if (name == "&&" || name == "||")
      return PpNumber::of((name == "&&" ? both : either)(left.isTrue, right.isTrue));
    if (name == "==" || name == "!=")
      return PpNumber::of(name == "==" ? combine(Equal, a, b) : negation(combine(Equal, a, b)));
    if (name == "<" || name == ">")
      return PpNumber::of(name == "<" ? isLess(a, b) : isLess(b, a));
    if (name == "<=" || name == ">=")
      return PpNumber::of(negation(name == "<=" ? isLess(b, a) : isLess(a, b)));
    if (name == "<<" || name == ">>")
      return shift(name == "<<", left, b);
    if (name == "/")
      return numberOf(combineBySign(isUnsigned, Divide, SignedDivide, a, b), isUnsigned);
    if (name == "%")
      return numberOf(combineBySign(isUnsigned, Remainder, SignedRemainder, a, b), isUnsigned);
    static const std::map<std::string, Operator> others{
        {"|", BitOr}, {"^", BitXor}, {"&", BitAnd}, {"+", Add}, {"-", Subtract}, {"*", Multiply}};
    return numberOf(combine(others.at(name), a, b), isUnsigned);
  }

  /// GCC and Clang differ about a count that is negative or too large.
  PpNumber shift(bool isLeft, const PpNumber& value, const Term& count) {
    using enum Operator;
    const Term shifted =
        isLeft ? combine(ShiftLeft, value.bits, count)
               : combineBySign(value.isUnsigned, ShiftRight, SignedShiftRight, value.bits, count);
    const MacroVariables other(terms_, unknownSymbol("the compiler's way with long shifts",
                                                     std::to_string(shifted.code())));
    return numberOf(choose(combine(Less, count, terms_.number(width)), shifted, other.bits),
                    value.isUnsigned);
  }

  PpNumber unary(const Formula& isLive, unsigned depth) {
    if (next_ == tokens_.size() || depth > limits::nesting)
      throw NoExpression();
    if (accept("(")) {
      const PpNumber inner = conditional(isLive, depth + 1);
      expect(")");
      return inner;
    }
    const ExpandedToken& token = tokens_[next_++];
    if (!isOneOf(token.text, {"!", "~", "-", "+"}))
      return operand(token);
    const PpNumber value = unary(isLive, depth + 1);
    if (token.text == "!")
      return PpNumber::of(negation(value.isTrue));
    if (token.text == "+")
      return value;
    const Term from = terms_.number(token.text == "-" ? 0 : UINT64_MAX);
    return numberOf(combine(Operator::Subtract, from, value.bits), value.isUnsigned);
  }

  PpNumber operand(const ExpandedToken& token) {
    if (token.role != ExpandedToken::Role::Plain)
      return valueOf_(token);
    if (token.kind == PpToken::Kind::Name)
      return PpNumber::of(terms_.truth(token.text == "true"));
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
    return {terms_.number(value), terms_.truth(isUnsigned), terms_.truth(value != 0)};
  }

  const std::vector<ExpandedToken>& tokens_;
  Terms& terms_;
  const std::function<PpNumber(const ExpandedToken&)>& valueOf_;
  size_t next_ = 0;
  Formula isFaulty_;
};

} // namespace

std::string unknownSymbol(std::string_view description, std::string_view key) {
  return fmt::format("{}{}\n{}", unknownMark, printable(description), printable(key));
}

std::string_view descriptionOf(std::string_view symbol) {
  return symbol.starts_with(unknownMark) ? symbol.substr(1, symbol.rfind('\n') - 1) : "";
}

std::vector<std::string> symbolsIn(const Formula& formula) {
  std::vector<std::string> symbols;
  for (const Term& variable : variablesIn({&formula, 1}))
    symbols.emplace_back(variable.symbol());
  sortUnique(symbols);
  return symbols;
}

PpNumber PpNumber::of(const Formula& truth) {
  Terms& terms = truth.terms();
  const Term one = terms.number(1);
  return {choose(truth, one, terms.number(0)), terms.truth(false), truth};
}

PpNumber PpNumber::of(const MacroVariables& macro) {
  const Formula hasValue = both(macro.isDefined, negation(macro.takesArguments));
  return numberOf(choose(hasValue, macro.bits, macro.bits.terms().number(0)),
                  both(hasValue, macro.isUnsigned));
}

std::optional<ConditionFormula>
formulaOf(const std::vector<ExpandedToken>& tokens, Terms& terms,
          const std::function<PpNumber(const ExpandedToken&)>& valueOf) {
  try {
    return ExpressionParser(tokens, terms, valueOf).run();
  } catch (const NoExpression&) {
    return std::nullopt;
  }
}

} // namespace incmap::inline latent
