#include "cut/patch/LineKinds.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Basic/LangStandard.h>
#include <clang/Lex/Lexer.h>
#include <llvm/TargetParser/Triple.h>

namespace incmap::inline cut {

std::vector<ClassifiedLine> classifyLines(const std::string& text) {
  std::vector<ClassifiedLine> lines(1);
  for (std::string_view rest = text; !rest.empty(); rest.remove_prefix(lines.back().text.size()))
    lines.push_back({rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1)});

  clang::LangOptions language;
  std::vector<std::string> implicitIncludes;
  clang::LangOptions::setLangDefaults(language, clang::Language::CXX, llvm::Triple(),
                                      implicitIncludes, clang::LangStandard::lang_gnucxx20);
  clang::Lexer lexer(clang::SourceLocation(), language, text.data(), text.data(),
                     text.data() + text.size());
  clang::Token token;
  unsigned line = 1;
  const auto advance = [&] {
    lexer.LexFromRawLexer(token);
    const char* start = lexer.getBufferLocation() - token.getLength();
    while (line + 1 < lines.size() && lines[line + 1].text.data() <= start)
      ++line;
    return start;
  };
  for (const char* start = advance(); token.isNot(clang::tok::eof); start = advance()) {
    ClassifiedLine& first = lines[line];
    if (token.isNot(clang::tok::hash) || !token.isAtStartOfLine()) {
      first.hasCode = true;
      continue;
    }
    first.hashColumn = static_cast<size_t>(start - first.text.data());
    lexer.setParsingPreprocessorDirective(true);
    while (token.isNot(clang::tok::eod))
      advance();
    first.directiveEnd = line;
  }
  return lines;
}

} // namespace incmap::inline cut
