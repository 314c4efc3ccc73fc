#include "report/formats/Writers.h"

#include "support/Text.h"

#include <fmt/format.h>

namespace incmap::inline report {

std::string percentEncoded(std::string_view path) {
  std::string encoded;
  for (const char c : path) {
    if (isWordCharacter(c) || contains("/-.~", {&c, 1}))
      encoded += c;
    else
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return encoded;
}

} // namespace incmap::inline report
