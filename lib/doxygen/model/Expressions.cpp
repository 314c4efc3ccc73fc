#include "doxygen/model/Expressions.h"

#include "source/ClangInvocation.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

using Kind = DirectiveKind;

/// Calls `rewrite(word, rest)` for each run of word characters; it may consume some of the rest.
template <typename IsPart, typename Rewrite>
std::string rewriteWords(std::string_view text, IsPart isPart, Rewrite rewrite) {
  std::string result;
  while (!text.empty()) {
    const auto length = static_cast<size_t>(std::ranges::find_if_not(text, isPart) - text.begin());
    const std::string_view word = text.substr(0, std::max<size_t>(length, 1));
    text.remove_prefix(word.size());
    result += length == 0 ? word : std::string_view(rewrite(word, text));
  }
  return result;
}

bool isName(std::string_view word) {
  return (word[0] < '0' || word[0] > '9') &&
         !isOneOf(word,
                  {"defined", "and", "or", "not", "not_eq", "bitand", "bitor", "xor", "compl"});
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
  return conditions_.evaluate(kind, strings_.intern(text),
                              {history_.macros(), [](const Consulted&) { return false; }});
}

/// In old releases a header's list grew in each includer's context, and with threads the order of
/// first readings varies.
bool Expressions::knowsHistory() const {
  return !settings_.macrosUnknown && !settings_.multithreaded &&
         settings_.release().listsEachFileAlone;
}

bool Expressions::isSurelyUndefined(PooledString text) const {
  return knowsHistory() && text && std::ranges::all_of(text.text(), isWordCharacter) &&
         isName(text.text()) && !history_.macros()[text];
}

/// Without the history, only PREDEFINED can be relied on.
bool Expressions::dependsOnHistory(std::string_view expression) {
  if (knowsHistory())
    return false;
  bool depends = false;
  rewriteWords(expression, isWordCharacter, [&](std::string_view word, std::string_view&) {
    depends |=
        isName(word) && (settings_.macrosUnknown || !history_.isPredefined(strings_.intern(word)));
    return word;
  });
  return depends;
}

Decision Expressions::decide(const Directive& branch, bool isHeaderGuard) {
  if (branch.kind == Kind::Else)
    return {true, true};
  const bool sure =
      isHeaderGuard || !dependsOnHistory((branch.name ? branch.name : branch.text).text());
  if (branch.kind == Kind::Ifdef || branch.kind == Kind::Ifndef)
    return {static_cast<bool>(history_.macros()[branch.name]) == (branch.kind == Kind::Ifdef),
            sure};

  // To Doxygen a call of an unknown macro, __has_include too, is 0; to Clang it is an error.
  const std::string expression = rewriteWords(
      branch.text.text(), isWordCharacter, [&](std::string_view word, std::string_view& rest) {
        if (isName(word) && trimmed(rest).starts_with('(') &&
            !history_.macros()[strings_.intern(word)]) {
          skipArguments(rest);
          return std::string_view("0");
        }
        return word == "true" && !settings_.release().takesTrueForOne ? "0" : word;
      });
  const Evaluation result = ask(ExpressionKind::Condition, expression);
  return {result.holds, sure && !result.malformed && !result.undecidable};
}

bool Expressions::enablesSection(std::string_view label) {
  const auto isLabelPart = [](char c) { return isWordCharacter(c) || c == '.' || c == '-'; };
  const auto isSyntax = [&](char c) { return isLabelPart(c) || contains("!()&| \t", {&c, 1}); };
  label = label.substr(
      0, static_cast<size_t>(std::ranges::find_if_not(label, isSyntax) - label.begin()));
  const std::string expression =
      rewriteWords(label, isLabelPart, [&](std::string_view word, std::string_view&) {
        return llvm::is_contained(settings_.enabledSections, word) ? " 1 " : " 0 ";
      });
  return !trimmed(expression).empty() && ask(ExpressionKind::Condition, expression).holds;
}

Evaluation Expressions::expandHeaderName(PooledString text) {
  return ask(ExpressionKind::HeaderName, text.text());
}

PooledString Expressions::lastTestedIn(PooledString expression) {
  std::string_view previous;
  std::string_view tested;
  rewriteWords(expression.text(), isWordCharacter, [&](std::string_view word, std::string_view&) {
    tested = std::exchange(previous, word) == "defined" ? word : tested;
    return word;
  });
  return strings_.intern(tested);
}

} // namespace incmap
