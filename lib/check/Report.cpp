#include "check/Report.h"

#include "support/Collections.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline check {

std::string_view toString(Gap gap) {
  switch (gap) {
  case Gap::None:
    return "";
  case Gap::Unreadable:
    return "unreadable";
  case Gap::OverLimit:
    return "over-limit";
  case Gap::IncompleteUnit:
    return "incomplete-unit";
  case Gap::SavedGraph:
    return "saved-graph";
  case Gap::NoBuild:
    return "no-build";
  case Gap::UnresolvedInclude:
    return "unresolved-include";
  case Gap::UnknownCondition:
    return "unknown-condition";
  case Gap::OtherCheckout:
    return "copy";
  case Gap::EmptyRule:
    return "empty-rule";
  case Gap::BaseBuild:
    return "base-build";
  case Gap::Docs:
    return "docs";
  }
  return "";
}

size_t Report::count(Verdict verdict) const {
  return docs ? static_cast<size_t>(
                    std::ranges::count(docs->graphs, verdict, &GraphVerdict::verdict))
              : 0;
}

size_t Report::countDiagramFaults() const {
  const auto counts = [&](const DiagramFault& fault) {
    return !fault.baselined && reportingOf(fault).value_or(Severity::Note) != Severity::Note;
  };
  return isolation ? static_cast<size_t>(std::ranges::count_if(isolation->diagrams, counts)) : 0;
}

Reporting Report::reportingOf(const Cause& cause) const {
  if (cause.provenance.since != Since::Worse || !severities.stale)
    return severities.stale;
  return severities.worse ? std::max(severities.stale, severities.worse) : std::nullopt;
}

Reporting Report::reportingOf(const DiagramFault& fault) const {
  return fault.kind == DiagramFault::Kind::UnknownNode ? Severity::Note : severities.diagrams;
}

bool Report::isInGitOnly(const std::string& file) const {
  return std::ranges::any_of(
      gitPaths, [&](const std::string& path) { return isUnder(joinPath(root, file), path); });
}

ExitStatus Report::status() const {
  const auto failsDocs = [&](const auto& cause) {
    return isOpen(cause) && reportingOf(cause) == Severity::Error;
  };
  const auto failsRule = [](const Violation& each) {
    return each.severity == Severity::Error && isOpen(each);
  };
  const bool failsOnDocs = docs && (std::ranges::any_of(docs->causes, failsDocs) ||
                                    (failOnDivergence && !docs->divergences.empty()));
  if (failsOnDocs || (isolation && std::ranges::any_of(isolation->violations, failsRule)) ||
      (isolation && std::ranges::any_of(isolation->diagrams, failsDocs)) ||
      (severities.unassigned == Severity::Error && !unassigned.empty()) ||
      (severities.fixed == Severity::Error && !fixed.empty()))
    return ExitStatus::Failed;
  return isIncomplete() ? ExitStatus::Incomplete : ExitStatus::Passed;
}

void sortDiagnostics(Diagnostics& diagnostics) {
  sortUnique(diagnostics);
  std::ranges::stable_partition(diagnostics,
                                [](const Diagnostic& each) { return each.gap != Gap::None; });
}

void markDocumented(std::vector<Violation>& violations, const PublishedIncludes& published) {
  for (Violation& violation : violations) {
    const Step& entry = violation.path.entry;
    violation.documented = published.contains({entry.file, entry.target}) ||
                           published.contains({entry.file, entry.spelling});
  }
}

} // namespace incmap::inline check
