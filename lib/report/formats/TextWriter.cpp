#include "report/ChangeSummary.h"
#include "report/SourceLines.h"
#include "report/Summary.h"
#include "report/Unchecked.h"
#include "report/formats/TextParts.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline report {
namespace {

void writeEntry(const TextEntry& entry, const Report& report, const WriteOptions& options,
                SourceLines& sources, Console& console) {
  const Finding& finding = entry.front();
  console.headline(locationOf(finding.file, finding.line), finding.severity, finding.message,
                   finding.rule);
  console.sourceLine(finding.line, sources.at(finding.file, finding.line));
  if (finding.violation != nullptr)
    writeViolations(entry, options.unfolded, console);
  else
    for (const std::string& detail : finding.details)
      console.line("  " + detail);
  if (options.unfolded && finding.cause != nullptr && report.docs)
    for (const GraphVerdict& graph : report.docs->graphs)
      if (std::ranges::any_of(graph.causes, [&](size_t cause) {
            return &report.docs->causes[cause] == finding.cause;
          }))
        console.line(fmt::format("    {}: {}{}", toString(graph.verdict), graph.path,
                                 describeSides(graph.nodes)));
  console.gap();
}

/// One line for all divergences of a kind that one change to the Doxyfile would mend.
void writeDivergenceNotes(const std::vector<Finding>& findings, Console& console) {
  constexpr size_t most = 3;
  std::map<std::pair<Divergence::Kind, std::string>, std::vector<const Finding*>> byRemedy;
  for (const Finding& finding : findings)
    byRemedy[{finding.divergence->kind, finding.divergence->remedy}].push_back(&finding);
  std::vector<std::vector<const Finding*>> groups;
  groups.reserve(byRemedy.size());
  for (auto& entry : byRemedy)
    groups.push_back(std::move(entry.second));
  std::ranges::stable_sort(groups, std::greater(), [](const auto& group) { return group.size(); });

  size_t hidden = findings.size();
  for (const auto& group : std::span(groups).first(std::min(groups.size(), most))) {
    const Finding& first = *group.front();
    console.headline(locationOf(first.file, first.line), Severity::Note,
                     group.size() == 1
                         ? first.message
                         : fmt::format("{} (and {} like it)", first.message, group.size() - 1),
                     first.rule);
    console.line("  " + first.details.front());
    hidden -= group.size();
  }
  if (hidden > 0)
    console.line(fmt::format("... and {}; --all shows them", counted(hidden, "more divergence")));
}

void writeChange(const Report& report, Console& console) {
  constexpr size_t most = 5;
  for (const ChangeSection& section : sectionsOfChange(report)) {
    console.heading(section.title);
    for (const ChangeLine& line :
         std::span(section.lines).first(console.shown(section.lines.size(), most)))
      console.line("  " + line.text);
    console.folded(section.lines.size(), most, "more line", "  ");
    console.gap();
  }
}

void writeFixed(const std::vector<BaselineEntry>& fixed, Console& console) {
  constexpr size_t most = 5;
  if (fixed.empty())
    return;
  console.headline("", Severity::Note,
                   fmt::format("{} of the baseline {} fixed; drop {} with incmap baseline --prune",
                               counted(fixed.size(), "entry"), fixed.size() == 1 ? "is" : "are",
                               fixed.size() == 1 ? "it" : "them"));
  for (const BaselineEntry& entry : std::span(fixed).first(console.shown(fixed.size(), most)))
    console.line("  " + describeEntry(entry));
  console.folded(fixed.size(), most, "more entry", "  ");
}

void writeCoverage(const Report& report, bool unfolded, Console& console) {
  const std::string summary = describeCoverage(report);
  if (summary.empty())
    return;
  console.headline("", Severity::Note, summary + (unfolded ? "" : "; --all lists them"));
  if (!unfolded)
    return;
  for (const Omission& each : coverageOf(report)) {
    if (each.kind == unassignedRule && !report.severities.unassigned)
      continue;
    console.line("  " + each.reason + ":");
    for (const std::string& file : each.files)
      console.line("    " + file);
  }
}

} // namespace

std::string writeText(const Report& report, const WriteOptions& options) {
  constexpr size_t mostOfAKind = 10;
  Console console(options);
  SourceLines sources(*options.tree, report.root);
  // Folded kind by kind, so that a hundred violations do not hide the one stale cause.
  std::map<std::tuple<Severity, bool, bool>, std::vector<TextEntry>> kinds;
  std::vector<Finding> divergenceNotes;
  for (TextEntry& entry : entriesOf(findingsToRead(report, options.unfolded))) {
    Finding& finding = entry.front();
    if (finding.divergence != nullptr && finding.severity == Severity::Note && !options.unfolded)
      divergenceNotes.push_back(std::move(finding));
    else
      kinds[{finding.severity, finding.violation == nullptr, finding.cause == nullptr}].push_back(
          std::move(entry));
  }
  // What decides the status comes first: the errors, and then what could not be checked.
  Diagnostics gaps;
  Diagnostics others;
  std::ranges::partition_copy(report.diagnostics, std::back_inserter(gaps),
                              std::back_inserter(others),
                              [](const Diagnostic& each) { return each.gap != Gap::None; });
  for (const auto& [kind, entries] : kinds) {
    if (std::get<0>(kind) != Severity::Error && !gaps.empty()) {
      console.diagnostics(std::exchange(gaps, {}));
      console.gap();
    }
    for (const TextEntry& entry :
         std::span(entries).first(console.shown(entries.size(), mostOfAKind)))
      writeEntry(entry, report, options, sources, console);
    console.folded(entries.size(), mostOfAKind,
                   fmt::format("more {}", toString(std::get<0>(kind))));
    console.gap();
  }
  console.diagnostics(gaps);
  if (report.command == "audit" && report.isolation) {
    writeMatrix(*report.isolation, console);
    writeCuts(report, console);
  }
  writeChange(report, console);
  writeDivergenceNotes(divergenceNotes, console);
  if (report.severities.fixed == Severity::Note)
    writeFixed(report.fixed, console);
  console.diagnostics(others);
  writeCoverage(report, options.unfolded, console);
  console.gap();
  console.line(summaryOf(report));
  return console.text();
}

} // namespace incmap::inline report
