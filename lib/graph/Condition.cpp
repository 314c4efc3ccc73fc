#include "graph/Condition.h"

#include "support/Collections.h"
#include "support/Text.h"

namespace incmap {
namespace {

/// Whether one of `operators` stands outside all parentheses.
bool hasOuter(std::string_view expression, std::string_view operators) {
  int depth = 0;
  for (const char c : expression) {
    depth += c == '(' ? 1 : 0;
    depth -= c == ')' ? 1 : 0;
    if (depth == 0 && operators.find(c) != std::string_view::npos)
      return true;
  }
  return false;
}

bool isAlways(const std::string& term) {
  return isOneOf(bare(term), {"1", "true", "!0", "!false"});
}

} // namespace

std::string bare(std::string expression) {
  std::erase_if(expression, [](char c) { return c == ' ' || c == '(' || c == ')'; });
  return expression;
}

bool isNever(const std::string& term) {
  return isOneOf(bare(term), {"0", "false", "!1", "!true"});
}

std::string negated(const std::string& expression) {
  if (hasOuter(expression, "|&?<>=+-*/%^"))
    return "!(" + expression + ")";
  return expression.starts_with('!') ? expression.substr(1) : "!" + expression;
}

std::string allOf(const std::vector<std::string>& conditions) {
  std::vector<std::string> terms;
  for (const std::string& condition : conditions)
    if (!condition.empty() && !isAlways(condition) && !has(terms, condition))
      terms.push_back(condition);
  if (terms.size() > 1)
    for (std::string& term : terms)
      if (hasOuter(term, "|?"))
        term.insert(0, "(").append(")");
  return join(terms, " && ");
}

} // namespace incmap
