#include "source/Tokens.h"

#include "support/Text.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/StringExtras.h>

#include <map>

namespace incmap::inline source {

std::vector<PpToken> tokensOf(std::string_view text) {
  static const std::map<std::string, std::string> operatorNames{
      {"and", "&&"},   {"or", "||"},   {"not", "!"}, {"not_eq", "!="},
      {"bitand", "&"}, {"bitor", "|"}, {"xor", "^"}, {"compl", "~"}};
  static const clang::LangOptions language = [] {
    clang::LangOptions options;
    options.CPlusPlus = options.CPlusPlus11 = options.CPlusPlus14 = options.LineComment = true;
    return options;
  }();
  const std::string joined = replaceAll(replaceAll(text, "\\\r\n", ""), "\\\n", "");
  clang::Lexer lexer({}, language, joined.data(), joined.data(), joined.data() + joined.size());
  std::vector<PpToken> tokens;
  for (clang::Token token{};;) {
    lexer.LexFromRawLexer(token);
    if (token.is(clang::tok::eof))
      return tokens;
    PpToken next{.text = {lexer.getBufferLocation() - token.getLength(), token.getLength()},
                 .spaced = token.hasLeadingSpace()};
    if (const auto meant = operatorNames.find(next.text); meant != operatorNames.end())
      next.text = meant->second;
    else if (token.is(clang::tok::raw_identifier))
      next.kind = PpToken::Kind::Name;
    else if (token.is(clang::tok::numeric_constant))
      next.kind = PpToken::Kind::Number;
    tokens.push_back(std::move(next));
  }
}

bool isReservedMacro(std::string_view name) {
  return name.size() > 1 && name[0] == '_' &&
         (name[1] == '_' || (name[1] >= 'A' && name[1] <= 'Z'));
}

} // namespace incmap::inline source
