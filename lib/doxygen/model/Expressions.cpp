#include "doxygen/model/Expressions.h"

#include "source/ClangInvocation.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

using Kind = DirectiveKind;

/// Calls `rewrite(word, rest)` for each run of word characters; it may consume some of the rest.
template <typename Rewrite>
std::string rewriteWords(std::string_view text, Rewrite rewrite) {
  std::string result;
  while (!text.empty()) {
    const auto length =
        static_cast<size_t>(std::ranges::find_if_not(text, isWordCharacter) - text.begin());
    const std::string_view word = text.substr(0, std::max<size_t>(length, 1));
    text.remove_prefix(word.size());
    result += length == 0 ? word : std::string_view(rewrite(word, text));
  }
  return result;
}

constexpr std::string_view rejected = "@";

bool isOperator(std::string_view word) {
  return isOneOf(word, {"and", "or", "not", "not_eq", "bitand", "bitor", "xor", "compl"});
}

bool isName(std::string_view word) {
  return !llvm::isDigit(word[0]) && word != "defined" && !isOperator(word);
}

/// Doxygen's numbers are signed longs without digit separators.
bool isMisreadNumber(std::string_view word, std::string_view rest, const Release& release) {
  constexpr size_t fewestDigitsOfHugeNumber = 18;
  return llvm::isDigit(word[0]) &&
         (rest.starts_with('\'') || word.size() >= fewestDigitsOfHugeNumber ||
          (!release.knowsBinaryLiterals && isOneOf(word.substr(0, 2), {"0b", "0B"})));
}

/// Takes `X` or `(X)` off the text that follows `defined`.
std::string_view takeTestedName(std::string_view& rest) {
  llvm::StringRef text = llvm::StringRef(rest).ltrim();
  const bool inParentheses = text.consume_front("(");
  const llvm::StringRef name = text.ltrim().take_while(isWordCharacter);
  text = text.ltrim().drop_front(name.size()).ltrim();
  if (inParentheses)
    text.consume_front(")");
  rest.remove_prefix(rest.size() - text.size());
  return {name.data(), name.size()};
}

void skipArguments(std::string_view& rest) {
  int depth = 0;
  while (!rest.empty()) {
    const char c = rest[0];
    rest.remove_prefix(1);
    depth += c == '(' ? 1 : 0;
    if (c == ')' && --depth == 0)
      return;
  }
}

} // namespace

Expressions::Expressions(const Settings& settings, const MacroHistory& history, StringPool& strings)
    : settings_(settings), history_(history), strings_(strings),
      conditions_(neutralInvocation(), strings) {}

Evaluation Expressions::ask(ExpressionKind kind, std::string_view text) {
  const Evaluation result = conditions_.evaluate(
      kind, strings_.intern(text), {history_.macros(), [](const Consulted&) { return false; }});
  isOverLimit_ |= result.isOverLimit;
  return result;
}

/// In old releases a header's list grew in each includer's context, and with threads the order of
/// first readings varies.
bool Expressions::knowsHistory() const {
  return !settings_.macrosUnknown && !settings_.multithreaded &&
         settings_.release().remembersOwnMacros;
}

bool Expressions::isSurelyUndefined(PooledString text) const {
  return knowsHistory() && !history_.lacksAHeader() && text &&
         std::ranges::all_of(text.text(), isWordCharacter) && isName(text.text()) &&
         !history_.macros()[text];
}

/// Without the history, only PREDEFINED can be relied on.
bool Expressions::dependsOnHistory(std::string_view expression) {
  const bool isKnown = knowsHistory() && !history_.lacksAHeader();
  const bool onlyOrderIsUnknown = settings_.multithreaded && !settings_.macrosUnknown &&
                                  !history_.lacksAHeader() &&
                                  settings_.release().remembersOwnMacros;
  bool depends = false;
  rewriteWords(expression, [&](std::string_view word, std::string_view&) {
    if (const PooledString name = isName(word) ? strings_.intern(word) : PooledString();
        name && (!onlyOrderIsUnknown || definable_.contains(name.id())))
      depends |= isKnown ? history_.isContested(name)
                         : settings_.macrosUnknown || !history_.isPredefined(name);
    return word;
  });
  return depends;
}

std::string Expressions::rewriteWord(std::string_view word, std::string_view& rest) const {
  const Release& release = settings_.release();
  if (word == "defined")
    return history_.isDefined(strings_.intern(takeTestedName(rest))) ? " 1 " : " 0 ";
  if (llvm::isDigit(word[0]) && rest.starts_with('\'')) // It reads up to the separator.
    return std::string(word) + " " + std::string(rejected);
  if (llvm::isDigit(word[0]))
    return std::string(isMisreadNumber(word, rest, release) ? rejected : word);
  const bool standsAlone = release.knowsWordsInConditions && (rest.empty() || rest[0] == ' ');
  if (standsAlone && (word == "true" || isOperator(word)))
    return std::string(word);
  const bool isCall = trimmed(rest).starts_with('(');
  if (history_.macros()[strings_.intern(word)] || (!isCall && word != "true" && !isOperator(word)))
    return std::string(word);
  if (isCall) // To Clang a call of an unknown macro, or of __has_include, is not 0.
    skipArguments(rest);
  return "0";
}

Decision Expressions::decide(const Directive& branch, bool isHeaderGuard) {
  std::string_view text = (branch.name ? branch.name : branch.text).text();
  if (branch.kind == Kind::Else) {
    if (!text.starts_with("if") || !isOneOf(text.substr(2, 1), {" ", "(", "!"}))
      return {true, true};
    text.remove_prefix(2); // Doxygen reads `#else if` as #elif.
  }
  const bool sure = isHeaderGuard || !dependsOnHistory(text);
  if (branch.kind == Kind::Ifdef || branch.kind == Kind::Ifndef)
    return {history_.isDefined(branch.name) == (branch.kind == Kind::Ifdef), sure};

  const std::string rewritten = rewriteWords(
      text, [&](std::string_view word, std::string_view& rest) { return rewriteWord(word, rest); });
  Evaluation result = ask(ExpressionKind::Condition, rewritten);
  const bool isSound = !result.malformed && !result.undecidable;
  // Doxygen keeps the value of what it has read when it meets an error, so `1 and 0` may be true.
  constexpr int mostWordsDropped = 16;
  llvm::StringRef start = rewritten;
  for (int dropped = 0;
       result.malformed && dropped < mostWordsDropped && start.trim().contains(' '); ++dropped) {
    start = start.rtrim().rsplit(' ').first;
    result = ask(ExpressionKind::Condition, start);
  }
  return {result.holds, sure && isSound};
}

Evaluation Expressions::expandHeaderName(PooledString text) {
  return ask(ExpressionKind::HeaderName, text.text());
}

PooledString Expressions::lastTestedBy(const Directive& branch) {
  if (branch.name)
    return branch.name;
  std::string_view tested;
  rewriteWords(branch.text.text(), [&](std::string_view word, std::string_view& rest) {
    tested = word == "defined" ? takeTestedName(rest) : tested;
    return word;
  });
  return strings_.intern(tested);
}

std::string definitionForClang(std::string_view definition, const Release& release) {
  const size_t head = std::min(definition.find_first_of(" \t("), definition.size());
  const std::string_view body = definition.substr(head);
  if (contains(body, "\"") || trimmed(body).starts_with('<')) // It may name a header.
    return std::string(definition);
  return std::string(definition.substr(0, head)) +
         rewriteWords(body, [&](std::string_view word, std::string_view& rest) {
           if (isOperator(word) || isMisreadNumber(word, rest, release))
             return rejected;
           return word == "true" ? std::string_view("0") : word;
         });
}

} // namespace incmap::inline doxygen
