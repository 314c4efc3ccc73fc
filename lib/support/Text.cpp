#include "support/Text.h"

#include <fmt/format.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

namespace incmap {
namespace {

/// Unicode's line breaks, and what overrides the direction of writing.
bool steersLayout(unsigned code) {
  return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

} // namespace

std::string printable(std::string_view text) {
  const std::string valid =
      llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
  std::string shown;
  const auto* next = reinterpret_cast<const llvm::UTF8*>(valid.data());
  for (const llvm::UTF8* end = next + valid.size(); next != end;) {
    const llvm::UTF8* start = next;
    llvm::UTF32 code = 0;
    llvm::convertUTF8Sequence(&next, end, &code, llvm::lenientConversion);
    if ((code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0))
      shown += fmt::format("\\x{:02x}", code);
    else if (steersLayout(code) || code == 0xFFFE || code == 0xFFFF) // XML forbids those two.
      shown += fmt::format("\\u{:04x}", code);
    else
      shown.append(start, next);
  }
  return shown;
}

std::string shortened(std::string_view text, size_t bytes) {
  if (text.size() <= bytes)
    return std::string(text);
  while (bytes > 0 && (text[bytes] & 0xC0) == 0x80)
    --bytes;
  return std::string(text.substr(0, bytes)) + "...";
}

std::string_view trimmed(std::string_view text) {
  return llvm::StringRef(text).trim();
}

std::string lowerCase(std::string_view text) {
  return llvm::StringRef(text).lower();
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  llvm::SmallVector<llvm::StringRef> pieces;
  llvm::StringRef(text).split(pieces, separator);
  return {pieces.begin(), pieces.end()};
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
  std::string replaced;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    replaced.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return replaced.append(text);
}

std::string_view between(std::string_view text, std::string_view open, std::string_view close) {
  const size_t start = text.find(open);
  if (start == std::string_view::npos)
    return {};
  text.remove_prefix(start + open.size());
  const size_t end = text.find(close);
  return end == std::string_view::npos ? std::string_view() : text.substr(0, end);
}

std::optional<unsigned> parseNumber(std::string_view digits) {
  unsigned number = 0;
  return llvm::to_integer(digits, number, 10) ? std::optional(number) : std::nullopt;
}

unsigned lineAt(std::string_view text, size_t offset) {
  const std::string_view before = text.substr(0, offset);
  unsigned line = 1;
  for (size_t at = before.find('\n'); at != std::string_view::npos; at = before.find('\n', at + 1))
    ++line;
  return line;
}

bool isWordCharacter(char c) {
  return llvm::isAlnum(c) || c == '_';
}

std::string counted(size_t count, std::string_view noun) {
  if (count != 1 && noun.ends_with('y'))
    return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string byteSize(uint64_t bytes) {
  constexpr double step = 1000;
  auto size = static_cast<double>(bytes);
  if (size < step)
    return fmt::format("{} B", bytes);
  std::string_view prefixes = "kMGT";
  size /= step;
  while (size >= step - 0.05 && prefixes.size() > 1) {
    size /= step;
    prefixes.remove_prefix(1);
  }
  return fmt::format("{:.1f} {}B", size, prefixes.front());
}

std::string percentage(uint64_t part, uint64_t whole) {
  return fmt::format("{:.1f}%", 100 * static_cast<double>(part) /
                                    static_cast<double>(std::max<uint64_t>(whole, 1)));
}

std::string someOf(const std::vector<std::string>& items, size_t shown) {
  if (items.size() <= shown)
    return join(items, ", ");
  return fmt::format("{} and {} more", join(llvm::ArrayRef(items).take_front(shown), ", "),
                     items.size() - shown);
}

std::string suggestion(std::string_view word, const std::vector<std::string>& choices) {
  if (choices.empty())
    return "none is declared";
  const auto distance = [&](const std::string& choice) {
    return llvm::StringRef(choice).edit_distance_insensitive(word.substr(0, 100));
  };
  const std::string& nearest = *std::ranges::min_element(choices, {}, distance);
  if (distance(nearest) <= std::max<size_t>(2, std::max(word.size(), nearest.size()) * 2 / 3))
    return fmt::format("did you mean '{}'?", nearest);
  return "use one of " + someOf(choices, 12);
}

} // namespace incmap
