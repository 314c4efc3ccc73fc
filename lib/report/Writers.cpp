#include "report/Writers.h"

#include "support/Path.h"
#include "support/Text.h"

#include <fmt/core.h>

namespace incmap {

std::string repositoryPath(const std::string& file, const WriteOptions& options) {
  // A service rejects an upload over one path outside the repository.
  const bool isOutside = file.empty() || isAbsolute(file);
  return withoutDots(joinPath(options.repositoryPrefix, isOutside ? ".incmap.yaml" : file));
}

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

} // namespace incmap
