// PublicHeaders.h - Finds the headers that a project installs, which must do without its other
// files.
#pragma once

#include "draft/Survey.h"

namespace incmap::inline draft {

struct PublicHeaders {
  std::vector<std::string> patterns;
  /// Patterns for what must be installed with them: a folder that they use and that has only
  /// headers, such as config/, or a header that many of them include.
  std::vector<std::string> shipped = {};
  size_t leaks = 0; // Includes of any other file in a public header.
};

/// Empty if the project has no include/ folder or nothing else, or if the headers there use its
/// other files so freely that they cannot be meant for installing.
std::optional<PublicHeaders> findPublicHeaders(const Survey& survey);

} // namespace incmap::inline draft
