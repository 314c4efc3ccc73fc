#include "source/Expansion.h"

#include "support/Limits.h"
#include "support/Text.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap::inline source {
namespace {

using Tokens = std::vector<ExpandedToken>;
using Role = ExpandedToken::Role;

struct CannotExpand {};

class Expander {
public:
  explicit Expander(MacroCase& macros) : macros_(macros) {}

  Tokens expand(const Tokens& tokens, unsigned depth) {
    if (depth > limits::nesting)
      throw CannotExpand();
    Input input{{tokens.rbegin(), tokens.rend()}, active_.size()};
    Tokens output;
    while (!input.rest.empty()) {
      ExpandedToken token = take(input);
      if (token.kind != PpToken::Kind::Name || token.role != Role::Plain || token.isFinal)
        output.push_back(std::move(token));
      else if (token.text == "defined")
        output.push_back(readDefined(input));
      else if (std::optional<ExpandedToken> kept = expandName(std::move(token), input, depth))
        output.push_back(std::move(*kept));
    }
    active_.resize(input.outerMacros);
    return output;
  }

private:
  struct Input {
    Tokens rest; // The next token is last.
    size_t outerMacros = 0;
  };

  /// A macro whose expansion is being read, until only `restAfter` tokens of its input remain.
  struct ActiveMacro {
    std::string name;
    size_t restAfter = 0;
  };

  ExpandedToken take(Input& input) {
    if (input.rest.empty() || ++tokensRead_ > 8 * size_t{limits::conditionTokens})
      throw CannotExpand();
    while (active_.size() > input.outerMacros && active_.back().restAfter >= input.rest.size())
      active_.pop_back();
    ExpandedToken token = std::move(input.rest.back());
    input.rest.pop_back();
    token.isFinal |= std::ranges::count(active_, token.text, &ActiveMacro::name) > 0;
    return token;
  }

  static bool opensCall(const Input& input) {
    return !input.rest.empty() && input.rest.back().text == "(";
  }

  ExpandedToken readDefined(Input& input) {
    const bool isEnclosed = opensCall(input);
    if (isEnclosed)
      take(input);
    ExpandedToken name = take(input);
    if (name.kind != PpToken::Kind::Name || (isEnclosed && take(input).text != ")"))
      throw CannotExpand();
    name.role = Role::Defined;
    return name;
  }

  /// The last of `most` arguments takes all that remain.
  std::vector<Tokens> readArguments(Input& input, size_t most) {
    take(input);
    std::vector<Tokens> arguments(1);
    for (unsigned depth = 0;;) {
      ExpandedToken token = take(input);
      if (token.text == ")" && depth == 0)
        return arguments;
      depth = depth + (token.text == "(" ? 1 : 0) - (token.text == ")" ? 1 : 0);
      if (token.text == "," && depth == 0 && arguments.size() < most)
        arguments.emplace_back();
      else
        arguments.back().push_back(std::move(token));
    }
  }

  /// Returns the token that takes the name's place, or puts its expansion back into the input.
  std::optional<ExpandedToken> expandName(ExpandedToken name, Input& input, unsigned depth) {
    const MacroMeaning meaning = macros_.meaningOf(name.text);
    if (!meaning.symbol.empty()) {
      name.role = opensCall(input) ? Role::Call : Role::Open;
      name.symbol = meaning.symbol;
      if (name.role == Role::Call) {
        const Tokens arguments = readArguments(input, 1).front();
        name.text +=
            "(" +
            spellingOf(isCompilerQuery(name.text) ? arguments : expand(arguments, depth + 1)) + ")";
      }
      return name;
    }
    const MacroDefinition* macro = meaning.definition;
    if (macro == nullptr || (macro->takesArguments && !opensCall(input)))
      return name;
    std::vector<Tokens> arguments;
    if (macro->takesArguments)
      arguments = readArguments(input, macro->isVariadic ? macro->parameters.size() : SIZE_MAX);
    arguments.resize(macro->parameters.size());
    Tokens replacement = substitute(*macro, arguments, depth);
    if (!replacement.empty())
      replacement.front().spaced = name.spaced;
    active_.push_back({name.text, input.rest.size()});
    input.rest.insert(input.rest.end(), replacement.rbegin(), replacement.rend());
    return std::nullopt;
  }

  Tokens substitute(const MacroDefinition& macro, const std::vector<Tokens>& arguments,
                    unsigned depth) {
    const std::vector<PpToken>& body = macro.body;
    const auto argumentAt = [&](size_t at) -> const Tokens* {
      const auto parameter = at < body.size() ? std::ranges::find(macro.parameters, body[at].text)
                                              : macro.parameters.end();
      return parameter == macro.parameters.end()
                 ? nullptr
                 : &arguments[static_cast<size_t>(parameter - macro.parameters.begin())];
    };
    Tokens output;
    size_t operandStart = 0; // Of what a ## would paste onto.
    for (size_t at = 0; at < body.size(); ++at) {
      const bool pastes = body[at].text == "##" && at + 1 < body.size();
      at += pastes ? 1 : 0;
      if (body[at].text == "__VA_OPT__" || output.size() > limits::conditionTokens)
        throw CannotExpand();
      const bool spaced = body[at].spaced;
      Tokens piece{{body[at]}};
      if (body[at].text == "#" && argumentAt(at + 1) != nullptr)
        piece = {quote(*argumentAt(++at))};
      else if (const Tokens* argument = argumentAt(at))
        piece = pastes || (at + 1 < body.size() && body[at + 1].text == "##")
                    ? *argument
                    : expand(*argument, depth + 1);
      if (!piece.empty())
        piece.front().spaced = spaced;
      if (!pastes)
        operandStart = output.size();
      else if (output.size() > operandStart)
        paste(output, piece);
      charge(piece);
      llvm::append_range(output, piece);
    }
    return output;
  }

  /// Gives the token a text, if the case has one for it. Returns whether it has.
  bool settleText(ExpandedToken& token) {
    if (token.role == Role::Open)
      if (std::string text = macros_.textOf(token); !text.empty()) {
        token.text = std::move(text);
        return true;
      }
    return token.role == Role::Plain;
  }

  ExpandedToken quote(Tokens tokens) {
    bool isKnown = true;
    for (ExpandedToken& token : tokens)
      isKnown &= settleText(token);
    return {{.text = '"' + spellingOf(tokens) + '"'}, isKnown ? Role::Plain : Role::Garbled};
  }

  /// Joins the last of `left` and the first of `right`, and leaves the result in `left`.
  void paste(Tokens& left, Tokens& right) {
    if (left.back().text == ",") { // GCC's way to drop the comma before empty arguments.
      left.resize(left.size() - (right.empty() ? 1 : 0));
      return;
    }
    if (right.empty())
      return;
    const bool knowsLeft = settleText(left.back());
    const bool isKnown = settleText(right.front()) && knowsLeft;
    const std::vector<PpToken> joined = tokensOf(left.back().text + right.front().text);
    if (joined.size() != 1)
      throw CannotExpand();
    left.back() = {{joined.front().kind, joined.front().text, left.back().spaced},
                   isKnown ? Role::Plain : Role::Garbled};
    charge(left.back());
    right.erase(right.begin());
  }

  /// Quoting and pasting make few tokens, but of any length.
  void charge(llvm::ArrayRef<ExpandedToken> tokens) {
    for (const ExpandedToken& token : tokens)
      bytesMade_ += token.text.size();
    if (bytesMade_ > limits::mebibyte)
      throw CannotExpand();
  }

  MacroCase& macros_;
  std::vector<ActiveMacro> active_;
  size_t tokensRead_ = 0;
  size_t bytesMade_ = 0;
};

} // namespace

size_t Choices::choose(size_t count) {
  if (count == 1)
    return 0;
  if (asked_ == choices_.size())
    choices_.emplace_back(0, count);
  return choices_[asked_++].first;
}

bool Choices::next() {
  while (!choices_.empty() && ++choices_.back().first == choices_.back().second)
    choices_.pop_back();
  asked_ = 0;
  return !choices_.empty();
}

bool isHeaderName(std::string_view text) {
  return text.size() > 2 && isOneOf(std::string{text.front(), text.back()}, {"<>", "\"\""});
}

MacroDefinition parseDefinition(std::string_view text) {
  const std::vector<PpToken> tokens = tokensOf(text);
  MacroDefinition macro;
  auto next = tokens.begin() + (tokens.empty() ? 0 : 1);
  macro.takesArguments = next != tokens.end() && next->text == "(" && !next->spaced;
  while (macro.takesArguments && next != tokens.end() && next->text != ")") {
    macro.isVariadic |= next->text == "...";
    if (next->kind == PpToken::Kind::Name)
      macro.parameters.push_back(next->text);
    else if (next->text == "..." && std::prev(next)->kind != PpToken::Kind::Name)
      macro.parameters.emplace_back("__VA_ARGS__");
    ++next;
  }
  macro.body.assign(next + (macro.takesArguments && next != tokens.end() ? 1 : 0), tokens.end());
  return macro;
}

bool isCompilerQuery(std::string_view name) {
  return name.starts_with("__has_") || name.starts_with("__is_") || name == "__building_module";
}

std::optional<std::vector<ExpandedToken>> expandMacros(std::string_view text, MacroCase& macros) {
  Tokens tokens;
  for (PpToken& token : tokensOf(text))
    tokens.push_back({std::move(token)});
  try {
    return Expander(macros).expand(tokens, 0);
  } catch (const CannotExpand&) {
    return std::nullopt;
  }
}

std::string spellingOf(const std::vector<ExpandedToken>& tokens) {
  std::string text;
  for (const ExpandedToken& token : tokens)
    text.append(token.spaced && !text.empty() ? " " : "").append(token.text);
  return text;
}

} // namespace incmap::inline source
