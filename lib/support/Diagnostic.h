// Diagnostic.h - Something to tell the user about the input, as opposed to a finding in it.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace incmap {

enum class Severity : uint8_t { Error, Warning, Note };

constexpr std::string_view toString(Severity severity) {
  if (severity == Severity::Error)
    return "error";
  return severity == Severity::Warning ? "warning" : "note";
}

struct Diagnostic {
  Severity severity = Severity::Warning;
  std::string message;
  std::string file = {}; // Empty if it concerns no one file.
  unsigned line = 0;     // 1-based; 0 if unknown.
  /// The whole list that the message only samples.
  std::vector<std::string> details = {};

  auto operator<=>(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

} // namespace incmap
