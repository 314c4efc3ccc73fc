#include "report/Summary.h"

#include "report/ChangeSummary.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline report {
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
    ++(violation.baselined                                                  ? accepted
       : violation.path.isLatent() && violation.severity != Severity::Error ? latent
                                                                            : open);
  std::string text = open == 0 ? (accepted > 0 ? "No new violations" : "No violations")
                               : counted(open, "violation");
  if (latent > 0)
    text += fmt::format(", {} latent", latent);
  if (accepted > 0)
    text += fmt::format(", {} in the baseline", accepted);
  return text + ".";
}

std::string basisOfDocs(const Report& report, const DocsFindings& docs) {
  std::vector<std::string> bases;
  bases.reserve(docs.bases.size());
  for (const DocsBasis& basis : docs.bases)
    bases.push_back(
        (report.isInGitOnly(basis.docs) ? basis.docs + ", " : "") +
        (basis.doxyfile.empty()
             ? "no Doxyfile"
             : fmt::format("{}, run from {}", basis.doxyfile,
                           basis.runFolder == "." ? "the root" : basis.runFolder) +
                   (basis.confirmedBy.empty() ? ""
                                              : ", confirmed by Doxygen " + basis.confirmedBy)));
  bases.erase(std::unique(bases.begin(), bases.end()), bases.end());
  return fmt::format("docs ({})", join(bases, "; "));
}

/// Empty for a whole html folder with graphs.
std::string blindSpotOf(const DocsFindings& docs) {
  constexpr std::array blindSpots{
      "Pages alone cannot show the includes of undocumented files.",
      "These maps alone cannot show edges, or includes of undocumented headers.",
      "These maps alone cannot show most edges, or one undocumented header swapped for another.",
      "Maps alone cannot show one undocumented header swapped for another."};
  std::optional<Evidence> poorest;
  for (const DocsBasis& basis : docs.bases)
    if (const std::optional<Evidence> only = basis.pagesOnly ? Evidence::Page : basis.onlyEvidence)
      poorest = std::min(*only, poorest.value_or(*only));
  return poorest ? fmt::format(" {}", blindSpots[static_cast<size_t>(*poorest)]) : "";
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

std::string summaryOfBasis(const Report& report) {
  std::vector<std::string> bases;
  if (report.docs)
    bases.push_back(basisOfDocs(report, *report.docs));
  if (report.isolation)
    bases.push_back(basisOfIsolation(report, *report.isolation));
  return fmt::format("Checked {}{}.{}", join(bases, " and "),
                     hasGap(report.diagnostics) ? ", but not in full" : "",
                     report.docs ? blindSpotOf(*report.docs) : "");
}

std::string summaryOf(const Report& report) {
  std::vector<std::string> counts;
  if (report.change)
    counts.push_back(summaryOfChange(report) + " In all:");
  if (report.docs)
    counts.push_back(summaryOfDocs(report, *report.docs));
  if (report.isolation)
    counts.push_back(summaryOfViolations(report.isolation->violations));
  if (const size_t faults = report.countDiagramFaults(); faults > 0)
    counts.push_back(counted(faults, "fault") + " in diagrams.");
  if (report.severities.unassigned == Severity::Error && !report.unassigned.empty())
    counts.push_back(counted(report.unassigned.size(), "file") + " in no component.");
  if (report.severities.fixed == Severity::Error && !report.fixed.empty())
    counts.push_back(counted(report.fixed.size(), "fixed baseline entry") + ".");
  counts.push_back(summaryOfBasis(report));
  if (std::string input = report.change ? summaryOfInput(*report.change) : ""; !input.empty())
    counts.push_back(std::move(input));
  return join(counts, " ");
}

} // namespace incmap::inline report
