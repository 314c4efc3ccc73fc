// Severities.h - How the configuration wants each kind of finding reported.
#pragma once

#include "support/Diagnostic.h"

#include <optional>

namespace incmap {

/// Empty to leave the findings out.
using Reporting = std::optional<Severity>;

/// For the findings that no rule gives.
struct Severities {
  Reporting unassigned = Severity::Note; // A file in no component.
  Reporting fixed = Severity::Note;      // A baseline entry that no longer applies.
  Reporting stale = Severity::Error;     // Docs that are out of date.
  Reporting diagrams = Severity::Error;  // As `stale` is configured, wherever the docs lie.
  Reporting worse = Severity::Error;     // At most, for a finding that a change only widens.
};

} // namespace incmap
