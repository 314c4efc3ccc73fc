// Report.h - The one result of check and audit. Every format is written from it.
#pragma once

#include "freshness/DocsFindings.h"
#include "isolation/Baseline.h"
#include "scan/UnitSummary.h"

namespace incmap {

enum class ExitStatus : uint8_t { Passed = 0, Failed = 1, Unusable = 2, Incomplete = 3 };

constexpr std::string_view toString(ExitStatus status) {
  constexpr std::array names{"passed", "failed", "unusable", "incomplete"};
  return names[static_cast<size_t>(status)];
}

/// The status of a run in which nothing fails.
inline ExitStatus statusOf(const Diagnostics& diagnostics) {
  return hasGap(diagnostics) ? ExitStatus::Incomplete : ExitStatus::Passed;
}

struct Report {
  std::string command;
  std::string root;
  std::string configuration;                  // Its path; empty if there is none.
  std::optional<DocsFindings> docs;           // Empty if the docs were not checked.
  std::optional<IsolationFindings> isolation; // Empty if the rules were not.
  std::optional<UnitSummary> units;           // Empty without a build.
  std::vector<BaselineEntry> fixed;           // Accepted once, and no longer found.
  Diagnostics diagnostics;                    // Of every stage, including those in `docs`.
  bool failOnDivergence = false;

  /// Whether a diagnostic has a gap or a graph is unverified.
  bool isIncomplete() const { return hasGap(diagnostics) || count(Verdict::Unverified) > 0; }
  ExitStatus status() const;
  size_t count(Verdict verdict) const;
};

/// Every finding of the report that a baseline can accept.
Baseline baselineOf(const Report& report);

/// Marks accepted findings, and lists as fixed the entries that the report looked for in vain.
void applyBaseline(Report& report, const Baseline& baseline);

/// Sets `documented` on each violation.
void markDocumented(std::vector<Violation>& violations, const PublishedIncludes& published);

BaselineEntry baselineEntryOf(const Cause& cause);

/// One line: the counts, then what was checked against what.
std::string summaryOf(const Report& report);

} // namespace incmap
