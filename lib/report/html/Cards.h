// Cards.h - The findings of the HTML report, each on a card, and grouped by kind.
#pragma once

#include "report/Findings.h"
#include "report/SourceLines.h"

namespace incmap::inline report {

struct FindingKind {
  std::string_view name; // In addresses.
  std::string_view one;  // To follow a count.
  std::string_view many;
  std::string_view meaning;
  bool isSettled = false; // Such findings cannot fail the run.
};

struct FindingGroup {
  const FindingKind* kind = nullptr;
  std::vector<Finding> findings;

  /// "4 violations"
  std::string title() const;
  std::string address() const;
  /// The style of its worst finding.
  std::string_view style() const;
};

/// Every finding of the report, accepted ones too. The open kinds come first, the worst foremost.
std::vector<FindingGroup> groupFindings(const Report& report);

/// How it compares with the base; empty without one, and for kinds that are not compared.
std::optional<Since> sinceOf(const Finding& finding);

/// With `marksNew`, open findings say that the baseline lacks them.
std::string htmlGroup(const FindingGroup& group, bool marksNew, SourceLines& sources);

} // namespace incmap::inline report
