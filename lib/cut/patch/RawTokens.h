// RawTokens.h - A whole file as tokens, in all its branches and with no macro expanded.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace incmap::inline cut {

struct RawToken {
  enum class Kind : uint8_t { Name, Keyword, Other, DirectiveStart, DirectiveEnd };

  std::string_view text;
  unsigned line = 0;
  Kind kind = Kind::Other;
};

/// Lexed as C++20, without comments. The views are into `text`.
std::vector<RawToken> rawTokensOf(const std::string& text);

} // namespace incmap::inline cut
