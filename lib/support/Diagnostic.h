// Diagnostic.h - Something to tell the user about the input, as opposed to a finding in it.
//
// A run must never pass what it could not check. So whatever stage finds that it cannot see
// something says so in a diagnostic that has a Gap, and keeps no flag of its own. hasGap() is the
// one test of whether a run is incomplete.
#pragma once

#include <algorithm>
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

/// Why something could not be checked.
enum class Gap : uint8_t {
  None,
  Unreadable,        // A file or folder.
  OverLimit,         // A file that is too large or too deeply nested to read.
  IncompleteUnit,    // It was not scanned, or not reliably.
  SavedGraph,        // It is less than a scan of today's sources.
  NoBuild,           // So nothing tells whether a chain is compiled.
  UnresolvedInclude, // The build does not find it, but it names a project file.
  UnknownCondition,  // It may hang on a header that is missing.
  OtherCheckout,     // The build reads another copy of the project's files.
  EmptyRule,         // A rule that can check nothing.
  BaseBuild,         // A change to the build may have turned a violation on.
  Docs,              // Any other reason to doubt a verdict on the docs.
};

struct Diagnostic {
  Severity severity = Severity::Warning;
  std::string message;
  std::string file = {}; // Empty if it concerns no one file.
  unsigned line = 0;     // 1-based; 0 if unknown.
  /// The whole list that the message only samples.
  std::vector<std::string> details = {};
  /// Set if `details`, or else `file`, could not be checked. The run then cannot end with status 0.
  Gap gap = Gap::None;

  auto operator<=>(const Diagnostic&) const = default;
};

using Diagnostics = std::vector<Diagnostic>;

inline bool hasGap(const Diagnostics& diagnostics) {
  return std::ranges::any_of(diagnostics,
                             [](const Diagnostic& each) { return each.gap != Gap::None; });
}

} // namespace incmap
