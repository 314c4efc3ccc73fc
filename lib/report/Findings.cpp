#include "report/Findings.h"

#include "check/baseline/Acceptance.h"
#include "report/Unchecked.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace incmap::inline report {
namespace {

std::string identityOf(const BaselineEntry& entry) {
  return join(std::array{entry.kind, entry.from, entry.to, entry.file, entry.target}, "\n");
}

/// Moves the finding to a line that the change touched, and says what git knows of it.
Finding withProvenance(Finding finding, const Provenance& provenance) {
  if (!provenance.differences.empty())
    finding.message += ": " + join(provenance.differences, "; ");
  if (const std::vector<Location>& edits = provenance.edits; !edits.empty()) {
    if (edits.front().file != finding.file ||
        (finding.line != 0 && edits.front().line != finding.line))
      finding.details.push_back(
          fmt::format("this edit bears on {}", locationOf(finding.file, finding.line)));
    finding.file = edits.front().file;
    finding.line = edits.front().line;
    finding.alsoAt = {edits.begin() + 1, edits.end()};
  }
  std::vector<std::string> others;
  others.reserve(finding.alsoAt.size());
  for (const Location& edit : finding.alsoAt)
    others.push_back(locationOf(edit.file, edit.line));
  if (!others.empty())
    finding.details.push_back("the change also does this at " + someOf(others));
  if (provenance.commit)
    finding.details.push_back("brought in by " + toString(*provenance.commit));
  else if (provenance.isUncommitted)
    finding.details.emplace_back("not committed yet");
  return finding;
}

std::string quotedForShell(const std::string& word) {
  const auto isPlain = [](char c) { return isWordCharacter(c) || contains("-=+./", {&c, 1}); };
  return std::ranges::all_of(word, isPlain) ? word : "'" + replaceAll(word, "'", "'\\''") + "'";
}

Finding findingOf(const Violation& violation, const Report& report) {
  const bool namesBuilds = report.units && report.units->builds > 1;
  const NamedChain& path = violation.path;
  Finding finding{violation.severity,
                  violation.rule,
                  path.entry.file,
                  path.entry.line,
                  "",
                  {},
                  identityOf(baselineEntryOf(violation, report.buildFolders)),
                  &violation};
  finding.message = fmt::format("{} {} {}", violation.from,
                                path.isLatent() ? "can reach" : "reaches", violation.to);
  if (!violation.excess.empty())
    finding.message = violation.excess;
  else if (violation.isFileCycle)
    finding.message =
        fmt::format("include {} the cycle {} -> {}",
                    path.isLatent() || violation.isCycleLatent ? "can close" : "closes",
                    violation.cycle.back(), join(violation.cycle, " -> "));
  else if (!violation.cycle.empty())
    finding.message +=
        fmt::format(", closing the cycle {} -> {}", violation.from, join(violation.cycle, " -> "));
  if (!path.compiled) {
    if (finding.file.empty())
      finding.file = violation.includerInMap();
    if (finding.file.empty() && !path.sources.empty())
      finding.file = path.sources.front();
    finding.details.push_back(
        fmt::format("the published graphs show {} reaching {}", someOf(path.sources, 2),
                    path.entry.target.empty() ? path.entry.spelling : path.entry.target));
    if (!violation.mapChain.empty())
      finding.details.push_back(fmt::format("{}by the map's order: {}",
                                            violation.isMapChainProven ? "" : "likely, ",
                                            join(violation.mapChain, " -> ")));
  } else {
    finding.details.push_back(circumstancesOf(path, namesBuilds));
    finding.extent = counted(path.sources.size(), path.isLatent() ? "file" : "source");
    if (violation.documented)
      finding.details.back() +=
          *violation.documented ? "; in the published graphs" : "; not in the published graphs";
  }
  llvm::append_range(finding.details, provisosOf(path));
  for (const std::string& more : {violation.reason, violation.remedy})
    if (!more.empty())
      finding.details.push_back(more);
  return withProvenance(std::move(finding), violation.provenance);
}

Finding findingOf(const DiagramFault& fault, Severity severity) {
  Finding finding{severity, std::string(diagramRule),          fault.file, fault.line, "",
                  {},       identityOf(baselineEntryOf(fault))};
  finding.fault = &fault;
  switch (fault.kind) {
  case DiagramFault::Kind::UnusedArrow:
    finding.message = fmt::format("the diagram has {} using {}, and no include bears that out",
                                  fault.from, fault.to);
    finding.details = {"erase the arrow"};
    break;
  case DiagramFault::Kind::MissingNode:
    finding.message = fmt::format("the diagram lacks {}", fault.from);
    finding.details = {fault.detail,
                       fmt::format("draw it, or give the rule {} an exception to it", fault.rule)};
    break;
  case DiagramFault::Kind::UnknownNode:
    finding.message = fmt::format("the node '{}' is no component", fault.from);
    finding.details = {fmt::format(
        "its arrows are not checked; if it is one, name it in `nodes` of the rule {}", fault.rule)};
    break;
  }
  return finding;
}

std::string messageOf(const Cause& cause) {
  const std::string& included = cause.spelling.empty() ? cause.target : cause.spelling;
  switch (cause.change) {
  case Change::Added:
    return cause.line != 0 ? "include is missing from the docs"
                           : "an include is missing from the docs";
  case Change::Removed:
    return included.empty() ? "the docs show an include that is gone"
                            : fmt::format("the docs still show an include of {}", included);
  case Change::Relinked:
    return fmt::format("include now leads to {}, unlike in the docs",
                       cause.target.empty() ? "no documented file" : cause.target);
  case Change::NewFile:
    return "new file is missing from the docs";
  case Change::DeletedFile:
    return "the docs still show this file, which is deleted or no longer an input";
  case Change::Renamed:
    return "this file's page has changed: it moved, or its namesakes or its \\file comment did";
  case Change::Changed:
    return "includes here or in a header below have changed; the docs do not tell which";
  case Change::Leftover:
    return cause.otherFiles.empty()
               ? "the docs hold old output for this file"
               : fmt::format("the docs hold old output for this file and for {}",
                             someOf(cause.otherFiles));
  case Change::Absent:
    return "the docs lack a graph of this file";
  }
  return "";
}

using VerdictCounts = std::array<size_t, verdictNames.size()>;

/// `example` is one of its stale graphs; null if it has none.
Finding findingOf(const Cause& cause, const VerdictCounts& counts, const GraphVerdict* example,
                  std::string_view noun, Severity severity, std::string_view remedy) {
  const auto count = [&](Verdict verdict) { return counts[static_cast<size_t>(verdict)]; };
  std::vector<std::string> parts;
  for (const auto& [verdict, state] : {std::pair{Verdict::Stale, "out of date"},
                                       {Verdict::Missing, "missing"},
                                       {Verdict::Orphaned, "orphaned"}})
    if (count(verdict) > 0)
      parts.push_back(fmt::format("{} {} {}", counted(count(verdict), noun),
                                  count(verdict) == 1 ? "is" : "are", state));
  std::vector<std::string> details;
  if (example != nullptr &&
      (cause.isLikely || cause.change == Change::Changed)) // Show the evidence.
    details.push_back(fmt::format("{}: {}{}", nameOf(example->path), example->reason,
                                  describeSides(example->nodes)));
  details.push_back(fmt::format("{}; {}", join(parts, ", "), remedy));
  Finding finding{severity,
                  std::string(staleRule),
                  cause.file,
                  cause.isLikely && !cause.provenance.edits.empty() ? 0 : cause.line,
                  (cause.isLikely ? "likely: " : "") + messageOf(cause),
                  std::move(details),
                  identityOf(baselineEntryOf(cause)),
                  nullptr,
                  &cause};
  finding.extent = join(parts, ", ");
  return withProvenance(std::move(finding), cause.provenance);
}

Finding findingOf(const Divergence& divergence, bool fails) {
  constexpr std::array headlines{"the docs link another header than the compiler opens",
                                 "the docs do not link this header",
                                 "the build uses an include that the docs hide",
                                 "the docs show an include that no given build compiles"};
  return {
      fails ? Severity::Error : Severity::Note,
      std::string(divergenceRule),
      divergence.file,
      divergence.line,
      headlines[static_cast<size_t>(divergence.kind)],
      {divergence.reason + "; " + divergence.remedy},
      fmt::format("{}\n{}\n{}", toString(divergence.kind), divergence.file, divergence.spelling),
      nullptr,
      nullptr,
      &divergence};
}

Finding findingOf(const GraphVerdict& unverified) {
  Finding finding{Severity::Warning,
                  std::string(unverifiedRule),
                  unverified.path,
                  0,
                  "not checked: " + unverified.reason,
                  {},
                  unverified.path};
  finding.graph = &unverified;
  return finding;
}

template <typename T>
bool isListed(const T& finding, bool isReported, Listed which) {
  if (which == Listed::OpenAndOld)
    return isReported && !finding.baselined;
  return (isReported && isOpen(finding)) == (which == Listed::Open);
}

/// Advises `refresh` only if it would work for every set of docs.
std::string_view remedyFor(const DocsFindings& docs, const Report& report) {
  Redrawing hardest = Redrawing::Refresh;
  for (const DocsBasis& basis : docs.bases)
    hardest =
        std::max(hardest, report.isInGitOnly(basis.docs) ? Redrawing::ByHand : basis.redrawing);
  constexpr std::array remedies{"run incmap refresh",
                                "run incmap refresh --doxyfile with the generated Doxyfile",
                                "the docs need to be drawn and published again"};
  return remedies[static_cast<size_t>(hardest)];
}

void addCauses(const DocsFindings& docs, const Report& report, Listed which,
               std::vector<Finding>& findings) {
  std::vector<VerdictCounts> counts(docs.causes.size());
  std::vector<const GraphVerdict*> examples(docs.causes.size());
  for (const GraphVerdict& graph : docs.graphs) {
    for (const size_t cause : graph.causes) {
      ++counts[cause][static_cast<size_t>(graph.verdict)];
      if (graph.verdict == Verdict::Stale &&
          (examples[cause] == nullptr || graph.file == docs.causes[cause].firstSeenIn))
        examples[cause] = &graph;
    }
  }
  const bool onlyPages = std::ranges::all_of(docs.bases, &DocsBasis::pagesOnly);
  for (size_t cause = 0; cause < docs.causes.size(); ++cause)
    if (isListed(docs.causes[cause], report.reportingOf(docs.causes[cause]).has_value(), which))
      findings.push_back(findingOf(
          docs.causes[cause], counts[cause], examples[cause],
          onlyPages || (examples[cause] != nullptr && examples[cause]->isPage) ? "page" : "graph",
          report.reportingOf(docs.causes[cause]).value_or(Severity::Note),
          remedyFor(docs, report)));
}

std::vector<Finding> violationsAndCauses(const Report& report, Listed which) {
  std::vector<Finding> findings;
  if (report.isolation) {
    for (const Violation& violation : report.isolation->violations)
      if (isListed(violation, /*isReported=*/true, which))
        findings.push_back(findingOf(violation, report));
    for (const DiagramFault& fault : report.isolation->diagrams)
      if (const Reporting severity = report.reportingOf(fault);
          isListed(fault, severity.has_value(), which))
        findings.push_back(findingOf(fault, severity.value_or(Severity::Note)));
  }
  if (report.docs)
    addCauses(*report.docs, report, which, findings);
  return findings;
}

void addDoubtsAboutDocs(const DocsFindings& docs, const Report& report,
                        std::vector<Finding>& findings) {
  for (const GraphVerdict& graph : docs.graphs)
    if (graph.verdict == Verdict::Unverified)
      findings.push_back(findingOf(graph));
  for (const Divergence& divergence : docs.divergences)
    findings.push_back(findingOf(divergence, report.failOnDivergence));
}

void addFixed(const Report& report, Severity severity, std::vector<Finding>& findings) {
  for (const BaselineEntry& entry : report.fixed)
    findings.push_back({severity,
                        std::string(fixedRule),
                        "",
                        0,
                        "this entry of the baseline is fixed: " + describeEntry(entry),
                        {"drop it with incmap baseline --prune"},
                        identityOf(entry)});
}

/// As notes, these two kinds are only counted.
void addUpkeepFindings(const Report& report, std::vector<Finding>& findings) {
  for (const std::string& file : report.unassigned)
    findings.push_back({report.severities.unassigned.value_or(Severity::Note),
                        std::string(unassignedRule),
                        file,
                        0,
                        "this file is in no component",
                        {"no rule covers it; add it to a component or to ignore"},
                        file});
  if (const Severity severity = report.severities.fixed.value_or(Severity::Note);
      severity != Severity::Note)
    addFixed(report, severity, findings);
}

void addGaps(const Diagnostics& diagnostics, std::vector<Finding>& findings) {
  for (const Diagnostic& each : diagnostics) {
    if (each.gap == Gap::None)
      continue;
    const bool hasPlace = each.line != 0; // Else it may name a folder, which cannot be annotated.
    findings.push_back({Severity::Warning,
                        std::string(gapRule),
                        hasPlace ? each.file : "",
                        each.line,
                        (hasPlace ? "" : leadOf(each.file, 0)) + each.message,
                        {},
                        fmt::format("{}\n{}", toString(each.gap), each.file)});
  }
}

void addCoverage(const Report& report, std::vector<Finding>& findings) {
  if (std::string coverage = describeCoverage(report); !coverage.empty())
    findings.push_back(
        {Severity::Note, std::string(coverageRule), "", 0, std::move(coverage), {}, ""});
}

/// Turns each identity into a fingerprint, and sorts. `salt` keeps two lists' fingerprints apart.
std::vector<Finding> finished(std::vector<Finding> findings, std::string_view salt) {
  std::map<std::string, unsigned> repeats; // One file may name one header on several lines.
  for (Finding& finding : findings) {
    const unsigned repeat = ++repeats[finding.rule + finding.fingerprint];
    finding.fingerprint =
        fmt::format("{:016x}", llvm::xxHash64(fmt::format("{}\n{}\n{}{}", finding.rule,
                                                          finding.fingerprint, repeat, salt)));
  }
  std::ranges::stable_sort(findings, {}, [](const Finding& each) {
    const Violation* violation = each.violation;
    return std::pair(each.severity,
                     violation != nullptr && violation->provenance.since == Since::Worse);
  });
  return findings;
}

} // namespace

std::string Finding::fullText() const {
  std::vector<std::string> lines{message};
  lines.insert(lines.end(), details.begin(), details.end());
  if (violation != nullptr && !violation->path.chain.empty())
    lines.push_back(chainText(violation->path, false));
  std::ranges::transform(lines, lines.begin(), printable);
  return join(lines, "\n");
}

std::vector<Finding> findingsOf(const Report& report, Extras extras, Listed which) {
  std::vector<Finding> findings = violationsAndCauses(report, which);
  if (report.docs)
    addDoubtsAboutDocs(*report.docs, report, findings);
  addUpkeepFindings(report, findings);
  if (extras != Extras::None)
    addGaps(report.diagnostics, findings);
  if (extras == Extras::GapsAndCoverage)
    addCoverage(report, findings);
  return finished(std::move(findings), "");
}

std::vector<Finding> settledFindingsOf(const Report& report) {
  std::vector<Finding> findings = violationsAndCauses(report, Listed::Settled);
  if (report.severities.fixed.value_or(Severity::Note) == Severity::Note)
    addFixed(report, Severity::Note, findings);
  return finished(std::move(findings), "settled");
}

std::vector<Finding> folded(std::vector<Finding> findings) {
  std::vector<Finding> kept;
  std::map<std::string, size_t> firstAlike;
  for (Finding& finding : findings) {
    if (finding.graph == nullptr &&
        (finding.violation != nullptr || finding.rule != unassignedRule)) {
      kept.push_back(std::move(finding));
      continue;
    }
    const auto [first, isFirst] = firstAlike.try_emplace(finding.message, kept.size());
    if (isFirst)
      kept.push_back(finding);
    kept[first->second].alike.push_back(finding.file);
  }
  return kept;
}

std::vector<Finding> findingsToRead(const Report& report, bool unfolded) {
  if (unfolded)
    return findingsOf(report);
  std::vector<Finding> findings = folded(findingsOf(report));
  for (Finding& finding : findings)
    if (finding.alike.size() > 1)
      finding.details.push_back(
          fmt::format("and {} like it; --all shows them", finding.alike.size() - 1));
  return findings;
}

std::string describeSides(const NodeDifference& nodes) {
  const auto describe = [](std::vector<std::string> names, std::string_view side) {
    if (const size_t nameless = std::erase(names, ""); nameless > 0)
      names.push_back(counted(nameless, "unlinked node"));
    return names.empty() ? "" : fmt::format("; only {}: {}", side, someOf(names));
  };
  return describe(nodes.onlyPublished, "published") + describe(nodes.onlyExpected, "expected");
}

std::string describeRule(const Report& report, std::string_view rule) {
  if (rule == staleRule)
    return "Doxygen would now draw other include graphs than those published.";
  if (rule == diagramRule)
    return "A diagram that is a rule does not match the includes.";
  if (rule == divergenceRule)
    return "The docs are current, but Doxygen and the compiler disagree about an include.";
  if (rule == unverifiedRule)
    return "A published graph could not be checked.";
  if (rule == unassignedRule)
    return "A file belongs to no component, so no rule covers it.";
  if (rule == fixedRule)
    return "An entry of the baseline no longer applies.";
  if (rule == gapRule)
    return "Something could not be checked, so findings may be missing.";
  if (report.isolation)
    for (const Violation& violation : report.isolation->violations)
      if (violation.rule == rule && !violation.reason.empty())
        return violation.reason;
  return fmt::format("A chain of includes breaks the rule {} of .incmap.yaml.", rule);
}

std::string locationOf(std::string_view file, unsigned line) {
  return line == 0 ? std::string(file) : fmt::format("{}:{}", file, line);
}

std::string leadOf(std::string_view file, unsigned line) {
  return file.empty() ? "" : printable(locationOf(file, line)) + ": ";
}

std::string chainText(const NamedChain& path, bool brief) {
  const Step& last = path.chain.empty() ? path.entry : path.chain.back();
  const std::string& end = last.target.empty() ? last.spelling : last.target;
  std::string_view shared = brief ? parentOf(end) : "";
  for (const Step& step : path.chain)
    while (!shared.empty() && !isUnder(step.file, shared))
      shared = shared == "/" ? "" : parentOf(shared);
  std::vector<std::string> steps;
  steps.reserve(path.chain.size() + 1);
  for (const Step& step : path.chain)
    steps.push_back(locationOf(shortenPath(step.file, shared), step.line));
  steps.push_back(shortenPath(end, shared));
  return join(steps, " -> ");
}

std::string circumstancesOf(const NamedChain& path, bool namesBuilds) {
  std::vector<std::string> parts;
  if (!path.condition.empty())
    parts.push_back("when " + path.condition);
  if (path.entry.line == 0 && !path.entry.spelling.empty())
    parts.emplace_back("forced by the command line");
  if (path.isLatent())
    parts.push_back(fmt::format("latent: no given build compiles it; from {}",
                                counted(path.sources.size(), "file")));
  else
    parts.push_back(counted(path.sources.size(), "source") +
                    (namesBuilds ? " in " + join(path.builds, ", ") : ""));
  return join(parts, "; ");
}

std::vector<std::string> provisosOf(const NamedChain& path) {
  std::vector<std::string> lines;
  if (const auto& flags = path.witness.flags; flags && !flags->empty())
    lines.push_back("to compile it: " + join(llvm::map_range(*flags, quotedForShell), " "));
  else if (!path.witness.dependsOn.empty())
    lines.push_back("no flags alone compile it: it depends on " + someOf(path.witness.dependsOn));
  else if (!flags && path.isLatent())
    lines.emplace_back("no flags were found that compile it, but it could not be ruled out");
  for (const Step& step : path.chain)
    if (step.guessed)
      lines.push_back(fmt::format("guessed: {} at {} is taken to mean {}", step.spelling,
                                  locationOf(step.file, step.line), step.target));
  return lines;
}

} // namespace incmap::inline report
