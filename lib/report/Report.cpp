#include "report/Report.h"

#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap {
namespace {

std::string summaryOfDocs(const Report& report, const DocsFindings& docs) {
  std::vector<std::string> counts;
  for (size_t verdict = 0; verdict < verdictNames.size(); ++verdict)
    if (const size_t count = report.count(static_cast<Verdict>(verdict)); count > 0 || verdict == 0)
      counts.push_back(fmt::format("{} {}", count, verdictNames[verdict]));
  if (!docs.causes.empty())
    counts.push_back("from " + counted(docs.causes.size(), "cause"));
  const bool onlyPages = std::ranges::all_of(docs.bases, &DocsBasis::pagesOnly);
  const auto accepted = std::ranges::count_if(docs.causes, &Cause::baselined);
  return fmt::format("{}: {}{}.", counted(docs.graphs.size(), onlyPages ? "page" : "graph"),
                     join(counts, ", "),
                     accepted > 0 ? fmt::format(" ({} in the baseline)", accepted) : "");
}

std::string summaryOfViolations(const std::vector<Violation>& violations) {
  size_t open = 0;
  size_t latent = 0;
  size_t accepted = 0;
  for (const Violation& violation : violations)
    ++(violation.baselined ? accepted : violation.path.isLatent() ? latent : open);
  std::string text = open == 0 ? (accepted > 0 ? "No new violations" : "No violations")
                               : counted(open, "violation");
  if (latent > 0)
    text += fmt::format(", {} latent", latent);
  if (accepted > 0)
    text += fmt::format(", {} in the baseline", accepted);
  return text + ".";
}

std::string basisOfDocs(const DocsFindings& docs) {
  std::vector<std::string> bases;
  bases.reserve(docs.bases.size());
  for (const DocsBasis& basis : docs.bases)
    bases.push_back(basis.doxyfile.empty()
                        ? "no Doxyfile"
                        : fmt::format("{}, run from {}", basis.doxyfile,
                                      basis.runFolder == "." ? "the root" : basis.runFolder));
  bases.erase(std::unique(bases.begin(), bases.end()), bases.end());
  return fmt::format("docs ({})", join(bases, "; "));
}

std::string basisOfIsolation(const Report& report, const IsolationFindings& isolation) {
  if (isolation.fromMaps)
    return "isolation (published graphs only)";
  if (!report.units)
    return "isolation (sources only, no build)";
  std::string text = "isolation (" + counted(report.units->total, "unit");
  if (report.units->unchecked > 0)
    text += fmt::format(", {} incomplete", report.units->unchecked);
  std::vector<ComponentSummary> components = isolation.components;
  std::ranges::stable_sort(components, std::greater(), &ComponentSummary::uncompiled);
  std::vector<std::string> uncompiled;
  for (const ComponentSummary& component : components)
    if (component.uncompiled > 0)
      uncompiled.push_back(fmt::format("{} {}", component.name, component.uncompiled));
  if (!uncompiled.empty() && report.command != "audit") // The audit's table has them.
    text += "; files not compiled: " + someOf(uncompiled, 4);
  return text + ")";
}

} // namespace

size_t Report::count(Verdict verdict) const {
  return docs ? static_cast<size_t>(
                    std::ranges::count(docs->graphs, verdict, &GraphVerdict::verdict))
              : 0;
}

ExitStatus Report::status() const {
  const auto failsDocs = [](const GraphVerdict& graph) {
    return graph.isOutOfDate() && !graph.baselined;
  };
  const auto failsRule = [](const Violation& each) {
    return each.severity == Severity::Error && !each.baselined;
  };
  if ((docs && (std::ranges::any_of(docs->graphs, failsDocs) ||
                (failOnDivergence && !docs->divergences.empty()))) ||
      (isolation && std::ranges::any_of(isolation->violations, failsRule)))
    return ExitStatus::Failed;
  return isIncomplete() ? ExitStatus::Incomplete : ExitStatus::Passed;
}

BaselineEntry baselineEntryOf(const Cause& cause) {
  return {false, printable(cause.file), printable(cause.included()),
          std::string(toString(cause.change))};
}

Baseline baselineOf(const Report& report) {
  Baseline baseline;
  if (report.docs)
    for (const Cause& cause : report.docs->causes)
      baseline.insert(baselineEntryOf(cause));
  if (report.isolation)
    for (const Violation& violation : report.isolation->violations)
      baseline.insert(baselineEntryOf(violation));
  return baseline;
}

void applyBaseline(Report& report, const Baseline& baseline) {
  if (report.docs) {
    std::vector<Cause>& causes = report.docs->causes;
    for (Cause& cause : causes)
      cause.baselined = baseline.contains(baselineEntryOf(cause));
    for (GraphVerdict& graph : report.docs->graphs)
      graph.baselined = graph.isOutOfDate() && std::ranges::all_of(graph.causes, [&](size_t cause) {
                          return causes[cause].baselined;
                        });
  }
  if (report.isolation)
    for (Violation& violation : report.isolation->violations)
      violation.baselined = baseline.contains(baselineEntryOf(violation));

  // What went unchecked may still hold the finding.
  const bool sawAllRules =
      report.isolation && !report.isolation->fromMaps && !hasGap(report.diagnostics);
  const bool sawAllDocs =
      report.docs && report.count(Verdict::Unverified) == 0 && !hasGap(report.docs->diagnostics);
  const Baseline found = baselineOf(report);
  for (const BaselineEntry& entry : baseline)
    if ((entry.isViolation ? sawAllRules : sawAllDocs) && !found.contains(entry))
      report.fixed.push_back(entry);
}

void markDocumented(std::vector<Violation>& violations, const PublishedIncludes& published) {
  for (Violation& violation : violations) {
    const Step& entry = violation.path.entry;
    violation.documented = published.contains({entry.file, entry.target}) ||
                           published.contains({entry.file, entry.spelling});
  }
}

std::string summaryOf(const Report& report) {
  std::vector<std::string> counts;
  std::vector<std::string> bases;
  if (report.docs) {
    counts.push_back(summaryOfDocs(report, *report.docs));
    bases.push_back(basisOfDocs(*report.docs));
  }
  if (report.isolation) {
    counts.push_back(summaryOfViolations(report.isolation->violations));
    bases.push_back(basisOfIsolation(report, *report.isolation));
  }
  return fmt::format("{} Checked {}.", join(counts, " "), join(bases, " and "));
}

} // namespace incmap
