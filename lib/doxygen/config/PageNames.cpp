#include "doxygen/config/PageNames.h"

#include "support/Path.h"
#include "support/Text.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/MD5.h>
#include <llvm/Support/Regex.h>

#include <algorithm>

namespace incmap::inline doxygen {
namespace {

// The n-th character is written `_1` to `_9`, or `_00` to `_0l`.
constexpr std::string_view oneDigit = ":/<>*&|.!";
constexpr std::string_view twoDigits = ", {}?^%()+=$\\@][#\"~';`";
constexpr std::string_view digits = "0123456789abcdefghijkl";
constexpr size_t hashedLength = 128;
constexpr size_t hashLength = 32;

size_t twoDigitCodesIn(const Release& release) {
  if (release.escapesQuotes)
    return twoDigits.size();
  if (release.escapesHash)
    return twoDigits.find('"');
  return twoDigits.find(release.escapesBrackets ? '#' : '=');
}

} // namespace

std::string NamingScheme::namesakeKeyOf(std::string_view path) const {
  return caseSensitive ? std::string(nameOf(path)) : lowerCase(nameOf(path));
}

std::string pageNameOf(std::string_view name, const NamingScheme& scheme) {
  const std::string_view known = twoDigits.substr(0, twoDigitCodesIn(scheme.release));
  std::string page;
  for (size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const auto byte = static_cast<unsigned char>(c);
    if (c == '_') {
      page += "__";
    } else if (oneDigit.find(c) != std::string_view::npos) {
      page += {'_', digits[oneDigit.find(c) + 1]};
    } else if (known.find(c) != std::string_view::npos) {
      page += {'_', '0', digits[known.find(c)]};
    } else if (byte >= 0x80 && scheme.unicode) {
      const size_t length = llvm::getNumBytesForUTF8(byte);
      page += name.substr(i, length);
      i += scheme.release.losesByteAfterUnicode ? length : length - 1;
    } else if (byte >= 0x80) {
      page += fmt::format("_x{:02X}", byte);
    } else if (c >= 'A' && c <= 'Z' && !scheme.caseSensitive) {
      page += {'_', llvm::toLower(c)};
    } else {
      page += c;
    }
  }
  if (page.size() < hashedLength)
    return page;
  return page.substr(0, hashedLength - hashLength) +
         llvm::MD5::hash(llvm::arrayRefFromStringRef(page)).digest().str().str();
}

std::string graphNameOf(std::string_view name, Direction direction, const NamingScheme& scheme) {
  return pageNameOf(std::string(name) + (direction == Direction::Includes ? "_incl" : "_dep_incl"),
                    scheme);
}

DecodedName decodePageName(std::string_view page) {
  DecodedName decoded;
  const auto isUpperHex = [](char c) { return llvm::isDigit(c) || (c >= 'A' && c <= 'F'); };
  for (size_t i = 0; i < page.size(); ++i) {
    const std::string_view rest = page.substr(i + 1);
    if (page[i] != '_' || rest.empty()) {
      decoded.name += page[i];
      if (page[i] >= 'A' && page[i] <= 'Z')
        decoded.caseSensitive = true;
      if (static_cast<unsigned char>(page[i]) >= 0x80)
        decoded.unicode = true;
    } else if (rest.size() > 2 && rest[0] == 'x' && rest[1] >= '8' && isUpperHex(rest[1]) &&
               isUpperHex(rest[2])) {
      decoded.name += static_cast<char>(llvm::hexFromNibbles(rest[1], rest[2]));
      decoded.unicode = false;
      i += 3;
    } else if (rest.size() > 1 && rest[0] == '0' &&
               digits.find(rest[1]) != std::string_view::npos) {
      decoded.name += twoDigits[digits.find(rest[1])];
      i += 2;
    } else if (rest[0] >= '1' && rest[0] <= '9') {
      decoded.name += oneDigit[static_cast<size_t>(page[++i] - '1')];
    } else {
      decoded.name += llvm::toUpper(page[++i]);
      if (page[i] != '_')
        decoded.caseSensitive = false;
    }
  }
  return decoded;
}

std::optional<Direction> directionOfGraphName(std::string_view graph) {
  if (graph.ends_with("__dep__incl"))
    return Direction::IncludedBy;
  return graph.ends_with("__incl") ? std::optional(Direction::Includes) : std::nullopt;
}

std::string_view pageOfGraphName(std::string_view graph) {
  for (const std::string_view suffix : {"__dep__incl", "__incl"})
    if (graph.ends_with(suffix))
      return graph.substr(0, graph.size() - suffix.size());
  return {};
}

bool isHashedName(std::string_view name) {
  return name.size() == hashedLength &&
         std::ranges::all_of(name.substr(hashedLength - hashLength), llvm::isHexDigit);
}

bool isShortName(std::string_view name) {
  return name.size() >= 6 && name[0] == 'a' && parseNumber(name.substr(1));
}

bool isOutputSubfolder(std::string_view path) {
  static const llvm::Regex subfolder("^d[0-9a-f](/d[0-9a-f]{2})?$");
  return subfolder.match(path);
}

bool isListingPage(std::string_view page) {
  return page.ends_with(sourceSuffix);
}

std::string_view withoutSourceSuffix(std::string_view page) {
  return isListingPage(page) ? page.substr(0, page.size() - sourceSuffix.size()) : page;
}

} // namespace incmap::inline doxygen
