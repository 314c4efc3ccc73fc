#include "support/Text.h"

#include <fmt/format.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/JSON.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace incmap {
namespace {

/// In blocks of a fixed size, which compilers vectorise: a check decodes hundreds of megabytes.
bool isAscii(std::string_view bytes) {
  std::array<char, 64> seen{};
  for (; bytes.size() >= seen.size(); bytes.remove_prefix(seen.size()))
    for (size_t at = 0; at < seen.size(); ++at)
      seen[at] = static_cast<char>(seen[at] | bytes[at]);
  return llvm::isASCII({seen.data(), seen.size()}) && llvm::isASCII(bytes);
}

std::string fromLatin1(std::string_view bytes) {
  std::vector<llvm::UTF16> units;
  for (const char byte : bytes)
    units.push_back(static_cast<unsigned char>(byte));
  std::string text;
  llvm::convertUTF16ToUTF8String(units, text);
  return text;
}

/// Of one character in valid UTF-8.
unsigned codePointOf(std::string_view character) {
  unsigned code = static_cast<unsigned char>(character.front());
  if (character.size() > 1)
    code &= 0x7FU >> character.size();
  for (const char byte : character.substr(1))
    code = code << 6 | (static_cast<unsigned char>(byte) & 0x3FU);
  return code;
}

/// Unicode's line breaks, and what overrides the direction of writing.
bool steersLayout(unsigned code) {
  return (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

} // namespace

bool hasUtf16Mark(std::string_view bytes) {
  return llvm::hasUTF16ByteOrderMark({bytes.data(), bytes.size()});
}

std::string decodeText(std::string bytes) {
  // Every format we read starts with ASCII, so a zero byte there means unmarked UTF-16.
  if (bytes.size() >= 2 && (bytes[0] == 0) != (bytes[1] == 0))
    bytes.insert(0, bytes[0] == 0 ? "\xFE\xFF" : "\xFF\xFE");
  if (std::string text;
      hasUtf16Mark(bytes) && llvm::convertUTF16ToUTF8String({bytes.data(), bytes.size()}, text))
    return text;
  if (bytes.starts_with("\xEF\xBB\xBF"))
    bytes.erase(0, 3);
  return isAscii(bytes) || llvm::json::isUTF8(bytes) ? std::move(bytes) : fromLatin1(bytes);
}

std::string printable(std::string_view text) {
  const std::string valid =
      llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
  std::string shown;
  for (size_t at = 0; at < valid.size();) {
    const auto first = static_cast<unsigned char>(valid[at]);
    const std::string_view character =
        std::string_view(valid).substr(at, llvm::getNumBytesForUTF8(first));
    at += character.size();
    const unsigned code = codePointOf(character);
    if ((code < ' ' && code != '\t') || (code >= 0x7F && code < 0xA0))
      shown += fmt::format("\\x{:02x}", code);
    else if (steersLayout(code) || code == 0xFFFE || code == 0xFFFF) // XML forbids those two.
      shown += fmt::format("\\u{:04x}", code);
    else
      shown += character;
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
  std::vector<std::string_view> pieces;
  for (size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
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
  const char* end = digits.data() + digits.size();
  const auto result = std::from_chars(digits.data(), end, number);
  if (result.ec != std::errc() || result.ptr != end)
    return std::nullopt;
  return number;
}

unsigned lineAt(std::string_view text, size_t offset) {
  return 1 + static_cast<unsigned>(std::ranges::count(text.substr(0, offset), '\n'));
}

bool isWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

std::string counted(size_t count, std::string_view noun) {
  if (count != 1 && noun.ends_with('y'))
    return fmt::format("{} {}ies", count, noun.substr(0, noun.size() - 1));
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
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
