// Text.h - Small string helpers. Most give an LLVM or fmt call the standard types that we use.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace incmap {

/// Valid UTF-8 with control characters spelled out, so that a name cannot steer a terminal.
std::string printable(std::string_view text);

/// At most `bytes` of whole characters, and "..." if that is not all.
std::string shortened(std::string_view text, size_t bytes);
std::string_view trimmed(std::string_view text);
std::string lowerCase(std::string_view text);
/// Keeps empty pieces.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);
/// The text between the first `open` and the next `close`; empty if either is absent.
std::string_view between(std::string_view text, std::string_view open, std::string_view close);
std::optional<unsigned> parseNumber(std::string_view digits);
unsigned lineAt(std::string_view text, size_t offset);
bool isWordCharacter(char c);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
  // The last character tells most words apart without a call.
  return std::ranges::any_of(words, [&](std::string_view each) {
    return each.size() == word.size() &&
           (word.empty() || (each.back() == word.back() && each == word));
  });
}

template <typename Range>
std::string join(const Range& pieces, std::string_view separator) {
  return fmt::to_string(fmt::join(pieces, separator));
}

/// "1 graph", "2 graphs".
std::string counted(size_t count, std::string_view noun);
/// "512 B", "1.4 MB".
std::string byteSize(uint64_t bytes);
/// "12.5%".
std::string percentage(uint64_t part, uint64_t whole);
/// "a, b, c and 4 more".
std::string someOf(const std::vector<std::string>& items, size_t shown = 3);
/// "did you mean 'x'?" if one is close, else the choices.
std::string suggestion(std::string_view word, const std::vector<std::string>& choices);

} // namespace incmap
