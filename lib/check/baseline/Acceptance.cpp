#include "check/baseline/Acceptance.h"

#include "check/baseline/BaselineMigration.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline check {
namespace {

bool accepts(const Baseline& baseline, const Violation& violation, const Report& report) {
  return baseline.entries.contains(baselineEntryOf(violation, report.buildFolders));
}

/// The keys of all that still applies, whether or not this run reports it.
std::set<BaselineEntry> applicableEntries(const Report& report) {
  std::set<BaselineEntry> entries;
  if (report.docs)
    for (const Cause& cause : report.docs->causes)
      entries.insert(baselineEntryOf(cause));
  if (!report.isolation)
    return entries;
  for (const Violation* violation : violationsKnownTo(report))
    entries.insert(baselineEntryOf(*violation, report.buildFolders));
  for (const DiagramFault& fault : report.isolation->diagrams)
    entries.insert(baselineEntryOf(fault));
  for (const std::string& file : report.isolation->coverage.unassigned)
    entries.insert(baselineEntryOfFile(file));
  return entries;
}

bool sawAllRules(const Report& report) {
  return report.isolation && !report.isolation->fromMaps && !hasGap(report.diagnostics);
}

/// What went unchecked may still hold the finding.
bool wasLookedFor(const BaselineEntry& entry, const Report& report) {
  if (!entry.isViolation)
    return report.docs && report.count(Verdict::Unverified) == 0 &&
           !hasGap(report.docs->diagnostics);
  const auto holdsFile = [&](const Omission& omission) {
    return std::ranges::any_of(omission.files,
                               [&](const std::string& path) { return isUnder(entry.file, path); });
  };
  return report.isolation && sawAllRules(report) &&
         !report.isolation->absent.contains(entry.from) &&
         !report.isolation->absent.contains(entry.to) &&
         std::ranges::none_of(report.passedOver, holdsFile);
}

/// `forOpen` decides on what is not older than a change.
void markAccepted(Report& report, const Baseline& forOld, const Baseline& forOpen) {
  if (report.docs) {
    std::vector<Cause>& causes = report.docs->causes;
    for (Cause& cause : causes) {
      const Baseline& baseline = cause.provenance.isOld() ? forOld : forOpen;
      cause.baselined = baseline.entries.contains(baselineEntryOf(cause));
    }
    for (GraphVerdict& graph : report.docs->graphs)
      graph.baselined = graph.isOutOfDate() && std::ranges::all_of(graph.causes, [&](size_t cause) {
                          return causes[cause].baselined;
                        });
  }
  if (!report.isolation)
    return;
  for (Violation& violation : report.isolation->violations)
    violation.baselined =
        accepts(violation.provenance.isOld() ? forOld : forOpen, violation, report);
  for (DiagramFault& fault : report.isolation->diagrams)
    fault.baselined =
        (fault.provenance.isOld() ? forOld : forOpen).entries.contains(baselineEntryOf(fault));
}

} // namespace

BaselineEntry baselineEntryOf(const Cause& cause) {
  return {.isViolation = false,
          .file = printable(cause.file),
          .target = printable(cause.included()),
          .kind = std::string(toString(cause.change)),
          .digest = cause.digest};
}

void applyBaseline(Report& report, const Baseline& stored) {
  const Baseline baseline = migrated(stored, report);
  markAccepted(report, baseline, baseline);
  if (report.isolation) {
    std::set<std::pair<std::string, unsigned>> doubted; // One message for each directive.
    for (const auto& [violation, diagnostic] : report.isolation->suspicions)
      if (!accepts(baseline, violation, report) &&
          doubted.emplace(diagnostic.file, diagnostic.line).second)
        report.diagnostics.push_back(diagnostic);
    sortDiagnostics(report.diagnostics);
  }
  std::erase_if(report.unassigned, [&](const std::string& file) {
    return baseline.entries.contains(baselineEntryOfFile(file));
  });

  const std::set<BaselineEntry> applicable = applicableEntries(report);
  for (const BaselineEntry& entry : baseline.entries)
    if (!applicable.contains(entry) && wasLookedFor(entry, report))
      report.fixed.push_back(entry);
}

void applyBaselineToChange(Report& report, const Baseline& baseline, const Baseline& added) {
  applyBaseline(report, baseline);
  markAccepted(report, migrated(baseline, report), migrated(added, report));
  std::set<BaselineEntry> resolved;
  if (report.change) {
    for (const Violation& violation : report.change->resolvedViolations)
      resolved.insert(baselineEntryOf(violation, report.buildFolders));
    for (const Cause& cause : report.change->resolvedCauses)
      resolved.insert(baselineEntryOf(cause));
  }
  std::erase_if(report.fixed,
                [&](const BaselineEntry& entry) { return !resolved.contains(entry); });
}

std::vector<const Violation*> violationsKnownTo(const Report& report) {
  std::vector<const Violation*> all;
  if (const std::optional<IsolationFindings>& found = report.isolation) {
    for (const auto* list : {&found->violations, &found->unreported, &found->impossible})
      llvm::append_range(all, llvm::make_pointer_range(*list));
    for (const Suspicion& suspicion : found->suspicions)
      all.push_back(&suspicion.violation);
  }
  return all;
}

void acceptFindings(Baseline& baseline, const Report& report) {
  if (report.docs)
    for (const Cause& cause : report.docs->causes)
      baseline.entries.insert(baselineEntryOf(cause));
  if (report.isolation) {
    for (const Violation& violation : report.isolation->violations)
      baseline.entries.insert(baselineEntryOf(violation, report.buildFolders));
    for (const DiagramFault& fault : report.isolation->diagrams)
      baseline.entries.insert(baselineEntryOf(fault));
  }
  for (const std::string& file : report.unassigned)
    baseline.entries.insert(baselineEntryOfFile(file));
}

void dropFixed(Baseline& baseline, const Report& report) {
  for (const BaselineEntry& entry : report.fixed)
    baseline.entries.erase(entry);
  if (!report.isolation)
    return;
  const IsolationFindings& isolation = *report.isolation;
  if (sawAllRules(report) && !report.isPartial)
    std::erase_if(baseline.dependencies, [&](const WantedDependency& each) {
      const bool isOfOtherRule =
          !llvm::is_contained(isolation.rules, each.rule) &&
          std::ranges::count(baseline.entries, each.rule, &BaselineEntry::kind) > 0;
      return !isOfOtherRule && !isolation.absent.contains(each.from) &&
             !isolation.absent.contains(each.to);
    });
  baseline.dependencies.insert(isolation.wanted.begin(), isolation.wanted.end());
}

} // namespace incmap::inline check
