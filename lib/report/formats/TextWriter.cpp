#include "report/Console.h"
#include "report/Matrix.h"
#include "report/Unchecked.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap {
namespace {

void writeFinding(const Finding& finding, const Report& report, const WriteOptions& options,
                  SourceLines& sources, Console& console) {
  console.headline(locationOf(finding.file, finding.line), finding.severity, finding.message,
                   finding.rule);
  console.sourceLine(finding.line, sources.at(finding.file, finding.line));
  for (const std::string& detail : finding.details)
    console.line("  " + detail);
  if (finding.violation != nullptr && finding.violation->path.chain.size() > 1)
    console.line("  " + chainText(finding.violation->path, true));
  if (options.unfolded && finding.violation != nullptr)
    for (const std::string& source : finding.violation->path.sources)
      console.line("    " + source);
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

void writeMatrix(const IsolationFindings& isolation, Console& console) {
  const Matrix matrix(isolation);
  size_t width = 0;
  for (const ComponentSummary& component : isolation.components)
    width = std::max(width, component.name.size());
  console.heading(isolation.fromMaps ? "Includes that the graphs show, from each row to each column"
                                     : "Direct includes from each row to each column");
  std::string header =
      fmt::format("{:{}}{:>6}{:>{}}", "", width + 4, "files",
                  isolation.fromMaps ? "" : "not compiled", isolation.fromMaps ? 0 : 14);
  for (size_t column = 1; column <= isolation.components.size(); ++column)
    header += fmt::format("{:>5} ", column);
  console.line(header.substr(0, header.size() - 1));
  size_t number = 0;
  for (const ComponentSummary& from : isolation.components) {
    std::string row = fmt::format("{:>2}  {:{}}{:>6}", ++number, from.name, width, from.files);
    if (!isolation.fromMaps)
      row += fmt::format("{:>14}", from.uncompiled);
    for (const ComponentSummary& to : isolation.components) {
      const Matrix::Cell& cell = matrix.at(from.name, to.name);
      row += fmt::format("{:>5}{:1}",
                         &from == &to        ? "-"
                         : cell.count() == 0 ? "."
                                             : std::to_string(cell.count()),
                         cell.mark());
    }
    console.line(row.substr(0, row.find_last_not_of(' ') + 1));
  }
  if (!isolation.violations.empty())
    console.line("! breaks a rule, directly or through other files; ? only in a latent chain");
  console.gap();
}

void writeCuts(const IsolationFindings& isolation, Console& console) {
  constexpr size_t mostPairs = 12;
  constexpr size_t mostSteps = 5;
  const std::vector<BrokenPair>& pairs = isolation.brokenPairs;
  if (!pairs.empty())
    console.heading("What to cut");
  for (const BrokenPair& pair : std::span(pairs).first(console.shown(pairs.size(), mostPairs))) {
    console.line(fmt::format("{} -> {} [{}]{}: {}{}", pair.from, pair.to, pair.rule,
                             pair.compiled ? "" : ", latent", counted(pair.cut.size(), "include"),
                             pair.minimal ? "" : " (fewer may do)"));
    for (const CutStep& cut : std::span(pair.cut).first(console.shown(pair.cut.size(), mostSteps)))
      console.line(fmt::format("  {}  {}{}", locationOf(cut.step.file, cut.step.line),
                               cut.step.spelling, pair.compiled ? "  " + describeRelief(cut) : ""));
    console.folded(pair.cut.size(), mostSteps, "more include", "  ");
  }
  console.folded(pairs.size(), mostPairs, "more pair");
  console.gap();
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
  std::map<std::tuple<Severity, bool, bool>, std::vector<Finding>> kinds;
  std::vector<Finding> divergenceNotes;
  for (Finding& finding : findingsToRead(report, options.unfolded)) {
    if (finding.divergence != nullptr && finding.severity == Severity::Note && !options.unfolded)
      divergenceNotes.push_back(std::move(finding));
    else
      kinds[{finding.severity, finding.violation == nullptr, finding.cause == nullptr}].push_back(
          std::move(finding));
  }
  for (const auto& [kind, findings] : kinds) {
    for (const Finding& finding :
         std::span(findings).first(console.shown(findings.size(), mostOfAKind)))
      writeFinding(finding, report, options, sources, console);
    console.folded(findings.size(), mostOfAKind,
                   fmt::format("more {}", toString(std::get<0>(kind))));
    console.gap();
  }
  if (report.command == "audit" && report.isolation) {
    writeMatrix(*report.isolation, console);
    writeCuts(*report.isolation, console);
  }
  writeDivergenceNotes(divergenceNotes, console);
  if (report.severities.fixed == Severity::Note)
    writeFixed(report.fixed, console);
  console.diagnostics(report.diagnostics);
  writeCoverage(report, options.unfolded, console);
  console.gap();
  console.line(summaryOf(report));
  return console.text();
}

} // namespace incmap
