#include "graph/Condition.h"

#include "support/Limits.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap::inline graph {

struct Condition::Node {
  Kind kind = Kind::Expression;
  std::string text;
  std::string name = {};
  std::vector<Condition> operands = {};
};

namespace {

using Tokens = std::span<const std::string_view>;

size_t lengthOfToken(std::string_view text) {
  if (isWordCharacter(text[0]))
    return static_cast<size_t>(
        std::ranges::find_if(text, [](char c) { return !isWordCharacter(c) && c != '\''; }) -
        text.begin());
  if (text[0] != '\'' && text[0] != '"')
    return isOneOf(text.substr(0, 2), {"&&", "||", "!="}) ? 2 : 1;
  size_t end = 1;
  while (end < text.size() && text[end] != text[0])
    end += text[end] == '\\' ? 2U : 1U;
  return std::min(end + 1, text.size());
}

/// The tokens outside all parentheses. What is in parentheses is one token, with them.
std::vector<std::string_view> outerTokens(std::string_view text) {
  std::vector<std::string_view> tokens;
  const char* start = nullptr;
  unsigned depth = 0;
  while (!(text = llvm::StringRef(text).ltrim()).empty()) {
    start = depth == 0 ? text.data() : start;
    if (text[0] == '(' || (text[0] == ')' && depth > 0))
      depth = text[0] == '(' ? depth + 1 : depth - 1;
    text.remove_prefix(lengthOfToken(text));
    if (depth == 0 || trimmed(text).empty())
      tokens.emplace_back(start, text.data());
  }
  return tokens;
}

bool hasAny(Tokens tokens, std::initializer_list<std::string_view> wanted) {
  return std::ranges::find_first_of(tokens, wanted) != tokens.end();
}

bool isGroup(std::string_view token) {
  return token.starts_with('(') && token.ends_with(')');
}

std::string_view insideOf(std::string_view token) {
  return isGroup(token) ? trimmed(token.substr(1, token.size() - 2)) : token;
}

bool isName(std::string_view token) {
  return !token.empty() && !llvm::isDigit(token[0]) && std::ranges::all_of(token, isWordCharacter);
}

/// Whether a `!` in front would apply to all of it.
bool isOneOperand(Tokens tokens) {
  return !hasAny(tokens,
                 {"&&", "||", "!=", "&", "|", "?",   "<",  ">",   "=",      "+",     "-",
                  "*",  "/",  "%",  "^", ",", "and", "or", "xor", "bitand", "bitor", "not_eq"});
}

} // namespace

class Condition::Parser {
public:
  static Condition parse(Tokens tokens, unsigned depth) {
    if (tokens.empty())
      return {};
    Node node{Kind::Expression,
              {tokens.front().data(), tokens.back().data() + tokens.back().size()}};
    if (depth > limits::nesting || hasAny(tokens, {"?", ","}))
      return Condition(std::move(node));

    if (hasAny(tokens, {"||", "or"})) {
      split(tokens, {"||", "or"}, Kind::Any, depth, node);
    } else if (hasAny(tokens, {"&&", "and"})) {
      split(tokens, {"&&", "and"}, Kind::All, depth, node);
    } else if (isOneOf(tokens[0], {"!", "not"}) && tokens.size() > 1 && isOneOperand(tokens)) {
      node.kind = Kind::Not;
      node.operands = {parse(tokens.subspan(1), depth + 1)};
    } else if (tokens.size() == 2 && tokens[0] == "defined" && isName(insideOf(tokens[1]))) {
      node.kind = Kind::Defined;
      node.name = insideOf(tokens[1]);
    } else if (tokens.size() == 1) {
      readOperand(tokens[0], depth, node);
    }
    return Condition(std::move(node));
  }

private:
  static void split(Tokens tokens, std::initializer_list<std::string_view> separators, Kind kind,
                    unsigned depth, Node& node) {
    std::vector<Condition> operands;
    for (auto start = tokens.begin();;) {
      const auto end =
          std::find_first_of(start, tokens.end(), separators.begin(), separators.end());
      if (start == end)
        return;
      operands.push_back(parse({start, end}, depth + 1));
      if (end == tokens.end())
        break;
      start = end + 1;
    }
    node.kind = kind;
    node.operands = std::move(operands);
  }

  static void readOperand(std::string_view token, unsigned depth, Node& node) {
    if (isOneOf(token, {"1", "true", "0", "false"})) {
      node.kind = isOneOf(token, {"1", "true"}) ? Kind::True : Kind::False;
    } else if (isName(token)) {
      node.kind = Kind::Macro;
      node.name = token;
    } else if (isGroup(token) && !insideOf(token).empty()) {
      node = *parse(outerTokens(insideOf(token)), depth + 1).node_;
      node.text = token;
    }
  }
};

Condition::Condition(Node node) : node_(std::make_shared<Node>(std::move(node))) {}

Condition Condition::parse(std::string_view text) {
  return Parser::parse(outerTokens(text), 0);
}

const Condition& ConditionParser::parse(std::string_view text) {
  const auto [known, isNew] = known_.try_emplace(text);
  if (isNew)
    known->second = Condition::parse(text);
  return known->second;
}

Condition Condition::allOf(std::span<const Condition> conditions) {
  Node all{Kind::All, ""};
  llvm::SmallDenseSet<llvm::StringRef> seen;
  for (const Condition& each : conditions)
    if (!each.isAlways() && seen.insert(each.text()).second)
      all.operands.push_back(each);
  if (all.operands.size() <= 1)
    return all.operands.empty() ? Condition() : all.operands.front();
  for (const Condition& each : all.operands) {
    all.text += all.text.empty() ? "" : " && ";
    all.text += hasAny(outerTokens(each.text()), {"||", "|", "or", "?", ","})
                    ? "(" + each.text() + ")"
                    : each.text();
  }
  return Condition(std::move(all));
}

Condition Condition::negated() const {
  if (empty())
    return parse("0");
  if (kind() == Kind::Not && !text().starts_with('('))
    return operands().front();
  return Condition({.kind = Kind::Not,
                    .text = isOneOperand(outerTokens(text())) ? "!" + text() : "!(" + text() + ")",
                    .operands = {*this}});
}

Condition::Kind Condition::kind() const {
  return empty() ? Kind::True : node_->kind;
}

const std::string& Condition::name() const {
  return empty() ? text() : node_->name;
}

std::span<const Condition> Condition::operands() const {
  return empty() ? std::span<const Condition>() : node_->operands;
}

const std::string& Condition::text() const {
  static const std::string none;
  return empty() ? none : node_->text;
}

bool Condition::isAlways() const {
  return kind() == Kind::True || (kind() == Kind::Not && operands().front().isNever());
}

bool Condition::isNever() const {
  return kind() == Kind::False || (kind() == Kind::Not && operands().front().isAlways());
}

} // namespace incmap::inline graph
