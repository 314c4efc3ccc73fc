#include "source/Directives.h"

#include "support/Limits.h"
#include "support/Text.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/TargetParser/Triple.h>

#include <cstring>

namespace incmap::inline source {
namespace {

namespace tok = clang::tok;
using Kind = DirectiveKind;
using Names = llvm::SmallVector<std::string_view>;

const clang::LangOptions& lexerLanguage() {
  static const clang::LangOptions language = [] {
    clang::LangOptions options;
    std::vector<std::string> impliedIncludes;
    clang::LangOptions::setLangDefaults(options, clang::Language::CXX, llvm::Triple(),
                                        impliedIncludes, clang::LangStandard::lang_gnucxx20);
    options.Trigraphs = false;
    return options;
  }();
  return language;
}

std::optional<Kind> directiveNamed(llvm::StringRef word) {
  return llvm::StringSwitch<std::optional<Kind>>(word)
      .Case("define", Kind::Define)
      .Case("if", Kind::If)
      .Case("endif", Kind::Endif)
      .Case("include", Kind::Include)
      .Case("ifdef", Kind::Ifdef)
      .Case("ifndef", Kind::Ifndef)
      .Case("else", Kind::Else)
      .Case("elif", Kind::Elif)
      .Case("undef", Kind::Undef)
      .Case("cmakedefine", Kind::TemplateDefine)
      .Case("error", Kind::Error)
      .Case("elifdef", Kind::Elifdef)
      .Case("elifndef", Kind::Elifndef)
      .Case("include_next", Kind::IncludeNext)
      .Case("import", Kind::Import)
      .Case("__include_macros", Kind::IncludeMacros)
      .Default(std::nullopt);
}

bool mayHoldMarkup(std::string_view comment) {
  return contains(comment, "\\") || contains(comment, "@") || contains(comment, "```") ||
         contains(comment, "~~~");
}

constexpr std::string_view unbalanced = "conditions that do not balance";
constexpr std::string_view malformed = "a malformed directive";
constexpr std::string_view anyCallee = "?"; // Only expanding macros would tell its name.

class DirectiveLexer {
public:
  DirectiveLexer(std::string_view text, StringPool& strings)
      : text_(text), strings_(strings), counted_(text.data()),
        lexer_({}, lexerLanguage(), text.data(), text.data(), text.data() + text.size()) {
    lexer_.SetCommentRetentionState(true);
  }

  LexedFile run() && {
    for (size_t at = text_.find("??"); at != std::string_view::npos; at = text_.find("??", at + 1))
      if (isOneOf(text_.substr(at + 2, 1), {"=", "/", "'", "!", "-"}))
        note(Syntax::Trigraph, &text_[at]);

    for (advance(); token_.isNot(tok::eof);) {
      if (atLineStart_ && token_.is(tok::hash))
        readDirective();
      else if (atLineStart_ && token_.is(tok::raw_identifier) &&
               isOneOf(raw(), {"import", "export", "module"}))
        readModuleLine();
      else
        advance();
    }
    if (!openBranches_.empty())
      obstruct(unbalanced, lexed_.directives[openBranches_.back()].line);
    lexed_.directives.shrink_to_fit();
    lexed_.comments.shrink_to_fit();
    return std::move(lexed_);
  }

private:
  std::string_view raw() const {
    return {lexer_.getBufferLocation() - token_.getLength(), token_.getLength()};
  }

  std::string spelling() const {
    if (!token_.needsCleaning())
      return std::string(raw());
    return replaceAll(replaceAll(raw(), "\\\r\n", ""), "\\\n", "");
  }

  /// Positions must not decrease from call to call.
  unsigned lineOf(const char* position) {
    const std::string_view passed(counted_, position);
    line_ += static_cast<unsigned>(std::ranges::count(passed, '\n'));
    for (size_t at = passed.find('\r'); at != std::string_view::npos;
         at = passed.find('\r', at + 1))
      line_ += counted_[at + 1] != '\n' ? 1U : 0U;
    counted_ = position;
    return line_;
  }

  void note(Syntax syntax, const char* position) {
    if (std::ranges::count(lexed_.syntax, syntax, &SyntaxUse::syntax) == 0)
      lexed_.syntax.push_back(
          {syntax, lineAt(text_, static_cast<size_t>(position - text_.data()))});
  }

  void obstruct(std::string_view what, unsigned line) {
    if (!lexed_.obstacle)
      lexed_.obstacle = {.line = line, .what = std::string(what)};
  }

  bool atEnd() const { return token_.isOneOf(tok::eod, tok::eof); }

  /// Moves to the next token that is not a comment.
  void advance(bool asHeaderName = false) {
    const tok::TokenKind previous = token_.getKind();
    const std::string_view name = previous == tok::raw_identifier ? raw() : "";
    atLineStart_ = false;
    commented_ = false;
    spaced_ = false;
    for (;; spaced_ = true) {
      // LexIncludeFilename needs a preprocessor; the raw lexer only needs the flag that it sets.
      lexer_.expectHeaderName(asHeaderName);
      lexer_.LexFromRawLexer(token_);
      atLineStart_ |= token_.isAtStartOfLine();
      if (token_.isNot(tok::comment))
        break;
      commented_ = true;
      interlude_.hasDocComment |= isOneOf(raw().substr(0, 3), {"/**", "/*!", "///", "//!"});
      if (mayHoldMarkup(raw()))
        addComment(raw().size());
    }
    spaced_ |= token_.hasLeadingSpace();
    if (!lexer_.inDirective())
      noteCode(previous);
    if (token_.is(tok::l_paren))
      callees_.push_back(calleeAfter(previous, name));
    else if (token_.is(tok::r_paren) && !callees_.empty())
      callees_.pop_back();
    isPasted_ = previous == tok::hashhash;
    noteHazards(previous == tok::l_paren);
  }

  /// What a parenthesis calls, given the token before it. Empty if it calls nothing.
  std::string_view calleeAfter(tok::TokenKind previous, std::string_view name) const {
    if (name.empty())
      return previous == tok::r_paren || lexer_.inDirective() ? anyCallee : "";
    return isPasted_ || llvm::is_contained(parameters_, name) ? anyCallee : name;
  }

  void noteCode(tok::TokenKind previous) {
    if (token_.is(tok::l_paren))
      interlude_.hasCall |= previous == tok::raw_identifier;
    else if (token_.is(tok::l_brace) && previous != tok::string_literal)
      interlude_.braces = static_cast<int16_t>(interlude_.braces + 1);
    else if (token_.is(tok::r_brace))
      interlude_.braces = static_cast<int16_t>(interlude_.braces - 1);
    else if ((token_.is(tok::unknown) || tok::isStringLiteral(token_.getKind())) && isStrayQuote())
      addComment(0);
  }

  bool isStrayQuote() const {
    const std::string_view text = raw();
    const std::string_view prefix = text.substr(0, text.find('"'));
    const bool isRaw = token_.isNot(tok::unknown) && prefix.ends_with('R');
    return (isRaw && prefix.size() > 1) ||
           ((isRaw || token_.is(tok::unknown)) && std::ranges::count(text, '"') % 2 == 1);
  }

  void addComment(size_t size) {
    lexed_.comments.push_back(
        {.offset = static_cast<uint32_t>(raw().data() - text_.data()),
         .size = static_cast<uint32_t>(size),
         .directivesBefore = static_cast<uint32_t>(lexed_.directives.size())});
  }

  /// _Pragma can do, from any macro expansion in the code, what only directives do otherwise.
  void noteHazards(bool afterParenthesis) {
    if (token_.is(tok::raw_identifier)) {
      if (afterParenthesis && isOneOf(raw(), {"push_macro", "pop_macro"}))
        obstruct(hiddenPragma, lineOf(raw().data()));
      // MSVC's `warning(once:4002)` is no such pragma, nor is a name with operators after it.
      else if (afterParenthesis && raw() == "once" && !isInParameters_ &&
               !llvm::is_contained(parameters_, raw()) && isFollowedBy("),/"))
        noteOnce();
    } else if (token_.is(tok::numeric_constant)) {
      if (contains(raw(), "'"))
        note(Syntax::DigitSeparator, raw().data());
    } else if (tok::isStringLiteral(token_.getKind())) {
      const std::string_view text = raw();
      const size_t quote = text.find('"');
      if (quote > 0 && text[quote - 1] == 'R')
        note(Syntax::RawString, text.data());
      const std::string_view content = trimmed(text.substr(quote + 1));
      if (content.starts_with("push_macro") || content.starts_with("pop_macro"))
        obstruct(hiddenPragma, lineOf(text.data()));
      else if (content == "once\"")
        noteOnce();
    }
  }

  bool isFollowedBy(std::string_view characters) const {
    const char* next = lexer_.getBufferLocation();
    return contains(characters, {next + std::strspn(next, " \t\r\n\\"), 1});
  }

  /// `once` can become a pragma only as the argument of a macro, which each unit knows best.
  void noteOnce() {
    const unsigned line = lineOf(raw().data());
    if (callees_.empty() && (lexer_.inDirective() || isFollowedBy(")")))
      obstruct(hiddenPragma, line); // Another macro has the opening parenthesis.
    for (const std::string_view callee : llvm::reverse(callees_)) {
      if (isOneOf(callee, {anyCallee, "_Pragma", "__pragma"}) || contains(callee, "\\") ||
          callees_.size() > limits::nesting) {
        obstruct(hiddenPragma, line);
        return;
      }
      if (!isOneOf(callee, {"", "if", "while", "return"}))
        lexed_.onceCalls.push_back({strings_.intern(callee), line});
    }
  }

  /// The remaining tokens, with single spaces where the source has any.
  std::string restOfLine() {
    std::string text;
    for (tokensRead_ = 0; !atEnd(); advance(), ++tokensRead_) {
      if (spaced_ && !text.empty())
        text += ' ';
      text += spelling();
    }
    return text;
  }

  void readDirective() {
    const char* start = raw().data();
    Directive directive;
    directive.line = lineOf(start);
    directive.before = interlude_;
    if (*start != '#')
      note(Syntax::Digraph, start);
    const Names calleesOfCode = std::exchange(callees_, {});
    lexer_.setParsingPreprocessorDirective(true);
    advance();
    const std::string word = token_.is(tok::raw_identifier) ? spelling() : "";
    if (const std::optional<Kind> kind = directiveNamed(word)) {
      directive.kind = *kind;
      const char* wordStart = raw().data();
      advance(directive.isInclude());
      const std::string_view lead(wordStart, static_cast<size_t>(raw().data() - wordStart));
      directive.plain = *start == '#' && lead.find_first_of("/\\") == std::string_view::npos;
      readOperand(directive);
      add(directive);
    } else if (word == "pragma") {
      advance();
      readPragma(directive);
    } else if (token_.is(tok::numeric_constant)) {
      lexed_.hasLineMarkers = true;
    }
    while (!atEnd())
      advance();
    callees_ = calleesOfCode;
    advance();
  }

  void readOperand(Directive& directive) {
    if (directive.isInclude()) {
      readHeaderName(directive);
    } else if (directive.kind == Kind::If || directive.kind == Kind::Elif) {
      directive.text = strings_.intern(restOfLine());
      if (tokensRead_ > limits::conditionTokens)
        lexed_.refusal = fmt::format("the condition at line {} is over the limit of {} tokens",
                                     directive.line, limits::conditionTokens);
    } else if (directive.kind == Kind::Error || directive.kind == Kind::Else) {
      directive.text = strings_.intern(restOfLine());
    } else if (directive.kind != Kind::Endif) {
      readMacro(directive);
    }
  }

  void readHeaderName(Directive& directive) {
    if (token_.isOneOf(tok::header_name, tok::string_literal)) {
      const std::string written = spelling();
      directive.angled = written.front() == '<';
      directive.name = strings_.intern(std::string_view(written).substr(1, written.size() - 2));
      if (directive.name.text().size() > limits::headerNameBytes)
        lexed_.refusal = fmt::format("the header's name at line {} is over the limit of {} bytes",
                                     directive.line, limits::headerNameBytes);
    } else {
      directive.text = strings_.intern(restOfLine());
    }
  }

  void readMacro(Directive& directive) {
    if (token_.is(tok::l_paren) && directive.kind != Kind::Define) { // Doxygen takes #ifdef(X).
      obstruct(malformed, directive.line);
      advance();
    }
    if (token_.isNot(tok::raw_identifier)) {
      obstruct(malformed, directive.line);
      return;
    }
    directive.name = strings_.intern(spelling());
    if (directive.kind != Kind::Define && directive.kind != Kind::TemplateDefine)
      return;
    const char* start = raw().data();
    const char* end = start;
    for (isInParameters_ = *lexer_.getBufferLocation() == '('; !atEnd(); advance()) {
      if (isInParameters_ && end != start)
        parameters_.push_back(token_.is(tok::ellipsis) ? "__VA_ARGS__" : raw());
      isInParameters_ &= token_.isNot(tok::r_paren);
      end = lexer_.getBufferLocation();
    }
    isInParameters_ = false;
    parameters_.clear();
    directive.text = strings_.intern({start, static_cast<size_t>(end - start)});
    if (commented_)
      directive.trailer = *end == '/' ? Trailer::Comment : Trailer::BlankAndComment;
  }

  void readPragma(Directive& directive) {
    const std::string word = atEnd() ? "" : spelling();
    if (word == "once") {
      directive.kind = Kind::PragmaOnce;
      add(directive);
    } else if (word == "push_macro" || word == "pop_macro") {
      directive.kind = word == "push_macro" ? Kind::PushMacro : Kind::PopMacro;
      directive.name = strings_.intern(between(restOfLine(), "\"", "\""));
      if (!directive.name)
        obstruct(malformed, directive.line);
      add(directive);
    } else if (word == "include_alias") {
      obstruct("#pragma include_alias", directive.line);
    }
  }

  void readModuleLine() {
    Directive directive;
    directive.kind = Kind::ModuleImport;
    directive.line = lineOf(raw().data());
    directive.before = interlude_;
    const bool exported = raw() == "export";
    if (exported) {
      advance();
      if (!isOneOf(raw(), {"import", "module"}))
        return;
    }
    const bool declares = raw() == "module";
    std::string name;
    for (advance(); !atEnd() && !atLineStart_ && token_.isNot(tok::semi); advance())
      name += spelling();
    if (token_.isNot(tok::semi) || name.empty() || name.find_first_of("(=") != std::string::npos)
      return;
    directive.angled = name.front() == '<';
    directive.importsHeader = directive.angled || name.front() == '"';
    if (!directive.importsHeader)
      name = name.substr(0, name.find("[[")); // Attributes.
    if (declares) {
      if (name.empty() || !isWordCharacter(name.front())) // Such as `module :private;`.
        return;
      directive.kind =
          exported || contains(name, ":") ? Kind::ModuleInterface : Kind::ModuleImplementation;
    }
    std::erase_if(name, [](char c) { return c == '"' || c == '<' || c == '>'; });
    directive.name = strings_.intern(name);
    add(directive);
  }

  void add(const Directive& directive) {
    auto& directives = lexed_.directives;
    const auto index = static_cast<uint32_t>(directives.size());
    if (directive.startsLaterBranch() || directive.kind == Kind::Endif) {
      if (openBranches_.empty()) {
        obstruct(unbalanced, directive.line);
      } else {
        Directive& previous = directives[openBranches_.back()];
        if (previous.kind == Kind::Else && directive.kind != Kind::Endif)
          obstruct(unbalanced, directive.line);
        previous.nextBranch = index;
        openBranches_.pop_back();
      }
    }
    if (directive.opensCondition() || directive.startsLaterBranch())
      openBranches_.push_back(index);
    if (openBranches_.size() > limits::conditionDepth && lexed_.refusal.empty())
      lexed_.refusal = fmt::format("conditions at line {} are nested deeper than the limit of {}",
                                   directive.line, limits::conditionDepth);
    directives.push_back(directive);
    interlude_ = {};
  }

  struct RawLexer : clang::Lexer {
    using clang::Lexer::Lexer;
    void expectHeaderName(bool expected) { ParsingFilename = expected; }
    bool inDirective() const { return ParsingPreprocessorDirective; }
  };

  std::string_view text_;
  StringPool& strings_;
  const char* counted_;
  unsigned line_ = 1;
  RawLexer lexer_;
  clang::Token token_{};
  bool atLineStart_ = false;
  bool spaced_ = false;
  bool commented_ = false; // A comment comes before the token.
  bool isPasted_ = false;  // A ## does.
  Names callees_;          // One for each open parenthesis.
  Names parameters_;       // The tokens that list those of the macro that is being defined.
  bool isInParameters_ = false;
  Interlude interlude_;
  unsigned tokensRead_ = 0;
  std::vector<uint32_t> openBranches_;
  LexedFile lexed_;
};

} // namespace

LexedFile lexFile(std::string_view text, StringPool& strings) {
  LexedFile lexed = DirectiveLexer(text, strings).run();
  if (!lexed.refusal.empty()) {
    lexed.directives.clear();
    lexed.comments.clear();
  }
  return lexed;
}

} // namespace incmap::inline source
