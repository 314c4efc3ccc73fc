// Tokens.h - The text of one directive as preprocessing tokens, by Clang's lexer.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace incmap::inline source {

struct PpToken {
  enum class Kind : uint8_t { Name, Number, Other };

  Kind kind = Kind::Other;
  std::string text;
  bool spaced = false; // Blanks or a comment come before it.
};

/// Without comments and line splices. `and`, `not` and their like become the operators they mean.
std::vector<PpToken> tokensOf(std::string_view text);

/// Whether the compiler or the build system is the one to define it, as with `_WIN32`.
bool isReservedMacro(std::string_view name);

} // namespace incmap::inline source
