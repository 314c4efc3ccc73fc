// Baseline.h - The findings that a team has accepted. No key has a line number, so moving code
// does not bring a finding back.
#pragma once

#include "isolation/IsolationFindings.h"

#include <set>

namespace incmap {

struct BaselineEntry {
  bool isViolation = true; // Else the cause of stale docs.
  std::string file;
  std::string target;
  std::string kind; // The rule, or the kind of change.
  std::string from = {};
  std::string to = {};

  auto operator<=>(const BaselineEntry&) const = default;
};

using Baseline = std::set<BaselineEntry>;

BaselineEntry baselineEntryOf(const Violation& violation);

/// Throws InputError unless the text is a baseline that this release can read.
Baseline parseBaseline(std::string_view text, const std::string& path);
/// Sorted, one entry to a line.
std::string writeBaseline(const Baseline& baseline);

} // namespace incmap
