// Expansion.h - Expands the macros in one directive, though some of them have no known text.
//
// Clang can expand only under definitions that are all known. Here a macro may be open: the
// command line or an unseen header decides it. An open macro stays in the result as a token of its
// own kind, which stands for a number, and latent/Formulas.h turns it into a variable.
#pragma once

#include "source/Tokens.h"

#include <optional>

namespace incmap::inline source {

struct MacroDefinition {
  bool takesArguments = false;
  bool isVariadic = false;
  std::vector<std::string> parameters;
  std::vector<PpToken> body;
};

/// `text` is what follows #define, the name included.
MacroDefinition parseDefinition(std::string_view text);

/// What a name means at some point. With neither field set, it is undefined.
struct MacroMeaning {
  const MacroDefinition* definition = nullptr;
  std::string symbol = {}; // For an open macro: names its variables.

  bool operator==(const MacroMeaning&) const = default;
};

struct ExpandedToken : PpToken {
  enum class Role : uint8_t {
    Plain,
    Defined, // `defined(NAME)`, where the text is the name.
    Open,    // The text is the macro's name.
    Call,    // Of an open macro. The text is the whole call.
    Garbled, // Pasted or quoted from an open macro, so that its text is not known.
  };

  Role role = Role::Plain;
  std::string symbol = {}; // For Open and Call.
  bool isFinal = false;    // A macro's name within its own expansion, which never expands.
};

/// The most combinations of definitions under which one directive is expanded.
inline constexpr size_t mostMacroCases = 256;

/// Goes through all combinations of a series of choices, as digits do in counting.
class Choices {
public:
  /// Which of `count` options this combination takes.
  size_t choose(size_t count);
  /// Returns false after the last combination.
  bool next();

private:
  std::vector<std::pair<size_t, size_t>> choices_; // Which one, and of how many.
  size_t asked_ = 0;
};

/// Answers for one case among those that the macros allow.
class MacroCase {
public:
  MacroCase() = default;
  MacroCase(const MacroCase&) = delete;
  MacroCase& operator=(const MacroCase&) = delete;
  virtual ~MacroCase() = default;

  virtual MacroMeaning meaningOf(const std::string& name) = 0;
  /// What an open macro expands to where it is pasted or quoted. Empty if that is not known.
  virtual std::string textOf(const ExpandedToken& open) = 0;
};

/// Whether the compiler itself answers calls of this name, such as `__has_include`.
bool isCompilerQuery(std::string_view name);

/// Empty if the text is malformed, or if its expansion is too long.
std::optional<std::vector<ExpandedToken>> expandMacros(std::string_view text, MacroCase& macros);

/// Whether it is a name in quotes or angle brackets.
bool isHeaderName(std::string_view text);

/// The tokens as they would be written.
std::string spellingOf(const std::vector<ExpandedToken>& tokens);

} // namespace incmap::inline source
