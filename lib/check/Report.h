// Report.h - The one result of check and audit. Every format is written from it.
#pragma once

#include "change/ChangeFindings.h"
#include "cost/Costs.h"
#include "isolation/Baseline.h"
#include "scan/UnitSummary.h"
#include "support/Severities.h"

namespace incmap::inline check {

enum class ExitStatus : uint8_t { Passed = 0, Failed = 1, Unusable = 2, Incomplete = 3 };

constexpr std::string_view toString(ExitStatus status) {
  constexpr std::array names{"passed", "failed", "unusable", "incomplete"};
  return names[static_cast<size_t>(status)];
}

/// The status of a run in which nothing fails.
inline ExitStatus statusOf(const Diagnostics& diagnostics) {
  return hasGap(diagnostics) ? ExitStatus::Incomplete : ExitStatus::Passed;
}

std::string_view toString(Gap gap);

/// Files that a run did not check, or not in full, for one reason.
struct Omission {
  std::string kind;
  std::string reason;
  std::vector<std::string> files;
  bool isGap = false; // Whether it makes the run incomplete.
};

/// Which sources a report is about, for a reader who gets it without the checkout.
struct ReportSubject {
  std::string project;
  std::optional<Commit> commit = {}; // Empty if git does not tell.
  bool isWorkingTree = true;         // It may differ from the commit.
};

struct Report {
  std::string command;
  std::string root;
  std::string configuration;                  // Its path; empty if there is none.
  std::optional<DocsFindings> docs;           // Empty if the docs were not checked.
  std::optional<IsolationFindings> isolation; // Empty if the rules were not.
  std::optional<UnitSummary> units;           // Empty without a build.
  std::optional<ChangeFindings> change;       // Empty without --base.
  std::vector<BaselineEntry> fixed;           // Accepted once, and no longer found.
  Diagnostics diagnostics;                    // Of every stage, including those in `docs`.
  std::vector<std::string> unassigned;        // Files in no component that count as findings.
  std::vector<Omission> passedOver; // Left out without a gap, besides the rules' coverage.
  bool isPartial = false; // The checkout lacks sources, or the run some configured builds.
  std::vector<std::string> buildFolders; // Named as files are.
  std::vector<std::string> gitPaths;     // Absolute; where docs from a revision seem to lie.
  Severities severities;
  bool failOnDivergence = false;

  IncludeGraph graph; // With the uncompiled includes, if the rules or the request need them.

  // These are filled in only for CheckRequest::withDetail.
  ReportSubject subject;
  std::optional<Costs> costs; // Empty without compile commands.
  Diagnostics unlisted;     // Files whose includes the graph lacks, and on which no verdict rests.
  IncludeGraph withIgnored; // As `graph`, with the ignored files read too; empty if there are none.

  /// Whether a diagnostic has a gap or a graph is unverified.
  bool isIncomplete() const { return hasGap(diagnostics) || count(Verdict::Unverified) > 0; }
  ExitStatus status() const;
  size_t count(Verdict verdict) const;
  /// Those that are errors or warnings, and not accepted.
  size_t countDiagramFaults() const;
  Reporting reportingOf(const Cause& cause) const;
  Reporting reportingOf(const DiagramFault& fault) const;
  /// Whether the file, named as findings name it, is read from another revision.
  bool isInGitOnly(const std::string& file) const;
};

/// Whether a violation or a cause is shown and can fail: neither accepted, nor older than the
/// change.
template <typename T>
bool isOpen(const T& finding) {
  return !finding.baselined && !finding.provenance.isOld();
}

/// Gaps first, so that no format folds them away, and without repeats.
void sortDiagnostics(Diagnostics& diagnostics);

/// Sets `documented` on each violation.
void markDocumented(std::vector<Violation>& violations, const PublishedIncludes& published);

} // namespace incmap::inline check
