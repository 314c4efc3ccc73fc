#include "cut/patch/RawTokens.h"

#include <clang/Basic/IdentifierTable.h>
#include <clang/Basic/LangOptions.h>
#include <clang/Basic/LangStandard.h>
#include <clang/Lex/Lexer.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>
#include <utility>

namespace incmap::inline cut {

std::vector<RawToken> rawTokensOf(const std::string& text) {
  using enum RawToken::Kind;
  static const clang::LangOptions language = [] {
    clang::LangOptions options;
    std::vector<std::string> implicitIncludes;
    clang::LangOptions::setLangDefaults(options, clang::Language::CXX, llvm::Triple(),
                                        implicitIncludes, clang::LangStandard::lang_gnucxx20);
    return options;
  }();
  static const clang::IdentifierTable keywords(language);

  clang::Lexer lexer(clang::SourceLocation(), language, text.data(), text.data(),
                     text.data() + text.size());
  std::vector<RawToken> tokens;
  const char* counted = text.data();
  unsigned line = 1;
  for (clang::Token token{};;) {
    lexer.LexFromRawLexer(token);
    if (token.is(clang::tok::eof))
      return tokens;
    const char* start = lexer.getBufferLocation() - token.getLength();
    line += static_cast<unsigned>(std::count(std::exchange(counted, start), start, '\n'));
    RawToken& raw = tokens.emplace_back(RawToken{{start, token.getLength()}, line});
    if (token.is(clang::tok::raw_identifier)) {
      raw.kind = keywords.find(raw.text) != keywords.end() ? Keyword : Name;
    } else if (token.is(clang::tok::eod)) {
      raw.kind = DirectiveEnd;
    } else if (token.is(clang::tok::hash) && token.isAtStartOfLine()) {
      raw.kind = DirectiveStart;
      lexer.setParsingPreprocessorDirective(true);
    }
  }
}

} // namespace incmap::inline cut
