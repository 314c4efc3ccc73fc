// Directives.h - A file reduced to its directives and Doxygen commands, by Clang's lexer.
// It says what is written, active or not. Each file is outlined once for all units.
#pragma once

#include "source/StringPool.h"

#include <vector>

namespace incmap {

enum class DirectiveKind : uint8_t {
  Include, // For these four, `name` is the header as written; if macros compute it, `text` is set.
  IncludeNext,
  Import,
  IncludeMacros,
  Define, // `name` is the macro and `text` its definition.
  Undef,
  PushMacro,
  PopMacro,
  If, // `text` is the expression.
  Ifdef,
  Ifndef,
  Elif,
  Elifdef,
  Elifndef,
  Else,
  Endif,
  PragmaOnce,
  Error,        // `text` is the message.
  ModuleImport, // A C++20 import; `name` is the module or header.
  DocCommand,   // In a comment, as DocCommands.h finds them: `name` is the command; `text` follows
                // it.
};

struct Directive {
  DirectiveKind kind = DirectiveKind::Error;
  bool angled = false;
  /// False if a digraph, comment or line splice comes before the operand.
  bool plain = true;
  unsigned line = 0;
  /// For a branch, the index of the next branch or of its #endif.
  uint32_t nextBranch = 0;
  PooledString name;
  PooledString text;

  bool isInclude() const { return kind <= DirectiveKind::IncludeMacros; }
  bool opensCondition() const { return kind >= DirectiveKind::If && kind <= DirectiveKind::Ifndef; }
  bool startsLaterBranch() const {
    return kind >= DirectiveKind::Elif && kind <= DirectiveKind::Else;
  }
};

/// Syntax that some languages lex otherwise than the outline does, which is as C++20.
struct Syntax {
  static constexpr uint8_t trigraphs = 1;
  static constexpr uint8_t digraphs = 2;
  static constexpr uint8_t rawStrings = 4;
  static constexpr uint8_t digitSeparators = 8;
};

struct LexedFile {
  std::vector<Directive> directives;
  uint8_t syntax = 0;
  /// False if the directives may not tell all that the file does to the preprocessor.
  bool complete = true;
  /// Why the file must not be preprocessed at all; empty if it may.
  std::string refusal;
};

LexedFile lexFile(const std::string& text, StringPool& strings);

} // namespace incmap
