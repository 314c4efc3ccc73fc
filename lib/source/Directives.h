// Directives.h - A file reduced to its preprocessor directives, by Clang's lexer.
//
// Most of a compiler's preprocessing time goes on lexing the same headers again for every unit. So
// each file is lexed once, and only its directives are kept. They say what is written, whether or
// not any build takes that branch; the scan and the model of Doxygen each walk them under their own
// rules. Comments are kept by position alone, because only the docs check reads them.
#pragma once

#include "source/StringPool.h"

#include <bitset>
#include <optional>
#include <vector>

namespace incmap::inline source {

enum class DirectiveKind : uint8_t {
  Include, // For these four, `name` is the header as written; if macros compute it, `text` is set.
  IncludeNext,
  Import,
  IncludeMacros,
  Define, // `name` is the macro and `text` its definition.
  Undef,
  TemplateDefine, // #cmakedefine, which only Doxygen heeds. Its fields are those of a Define.
  PushMacro,
  PopMacro,
  If, // `text` is the expression.
  Ifdef,
  Ifndef,
  Elif,
  Elifdef,
  Elifndef,
  Else, // `text` is whatever follows it, as in `#else if X`.
  Endif,
  PragmaOnce,
  Error,                // `text` is the message.
  ModuleImport,         // A C++20 import; `name` is the module or header.
  ModuleInterface,      // `export module name;`, or any partition: others can import it.
  ModuleImplementation, // `module name;`, which imports its own interface.
};

constexpr bool concernsModules(DirectiveKind kind) {
  return kind >= DirectiveKind::ModuleImport;
}

/// The code and comments between a directive and the one before it. A compiler's preprocessor does
/// not care, but Doxygen's tells a header guard from a real macro by them.
struct Interlude {
  int16_t braces = 0;   // Opened less closed, without those of `extern "C" {`.
  bool hasCall = false; // A name followed by `(`.
  bool hasDocComment = false;

  bool operator==(const Interlude&) const = default;
};

/// What follows the last token of a #define.
enum class Trailer : uint8_t { None, Comment, BlankAndComment };

struct Directive {
  DirectiveKind kind = DirectiveKind::Error;
  bool angled = false;
  /// False if it starts with a digraph, or a comment or line splice comes just before the operand.
  bool plain = true;
  bool importsHeader = false; // For a ModuleImport.
  unsigned line = 0;
  /// For a branch, the index of the next branch or of its #endif.
  uint32_t nextBranch = 0;
  PooledString name;
  PooledString text;
  Interlude before;
  Trailer trailer = Trailer::None;

  bool isInclude() const { return kind <= DirectiveKind::IncludeMacros; }
  bool concernsModules() const { return incmap::concernsModules(kind); }
  bool opensCondition() const { return kind >= DirectiveKind::If && kind <= DirectiveKind::Ifndef; }
  bool startsLaterBranch() const {
    return kind >= DirectiveKind::Elif && kind <= DirectiveKind::Else;
  }
  bool operator==(const Directive&) const = default;
};

/// Syntax that some languages lex otherwise than lexFile does, which is as C++20.
enum class Syntax : uint8_t { Trigraph, Digraph, RawString, DigitSeparator };
constexpr std::array syntaxNames{"a trigraph", "a digraph", "a raw string", "a digit separator"};
using SyntaxSet = std::bitset<syntaxNames.size()>;

struct SyntaxUse {
  Syntax syntax = Syntax::Trigraph;
  unsigned line = 0;

  bool operator==(const SyntaxUse&) const = default;
};

/// Why directives alone may not tell all that the preprocessor does, so that a unit has to be
/// preprocessed in full.
struct Obstacle {
  std::string file = {}; // Set once it has stopped a unit, unless it lies in the command.
  unsigned line = 0;
  std::string what; // Such as "a trigraph".

  auto operator<=>(const Obstacle&) const = default;
};

constexpr std::string_view hiddenPragma = "what may be a pragma within a macro";

/// A call with `once` in its arguments, which is an obstacle only where a macro has that name.
struct OnceCall {
  PooledString callee;
  unsigned line = 0;

  bool operator==(const OnceCall&) const = default;
};

/// Text that is no code: a comment, or a `"` that its line does not close, as in prose under
/// `#if 0`. A raw string that simpler lexers misread counts as such a quote. Comments without a
/// backslash, an `@` or a Markdown fence hold no markup and are left out.
struct Comment {
  uint32_t offset = 0; // In the text that was lexed.
  uint32_t size = 0;   // With the delimiters; 0 for a stray quote.
  uint32_t directivesBefore = 0;

  bool isStrayQuote() const { return size == 0; }
  bool operator==(const Comment&) const = default;
};

struct LexedFile {
  std::vector<Directive> directives;
  std::vector<Comment> comments;
  std::vector<SyntaxUse> syntax;    // Where each kind first shows.
  std::optional<Obstacle> obstacle; // The first.
  bool hasLineMarkers = false;      // Such as `# 1 "a.h" 1`, which changes the level of inclusion.
  /// Why the file must not be preprocessed at all; empty if it may.
  std::string refusal;
  std::vector<OnceCall> onceCalls;

  /// Whether the directives tell all that the preprocessor does, whatever the macros are.
  bool isPlain() const { return !obstacle && onceCalls.empty(); }
  bool operator==(const LexedFile&) const = default;
};

/// A zero byte must follow `text` in memory.
LexedFile lexFile(std::string_view text, StringPool& strings);

} // namespace incmap::inline source
