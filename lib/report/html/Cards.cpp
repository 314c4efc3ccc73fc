#include "report/html/Cards.h"

#include "report/html/Markup.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace incmap::inline report {
namespace {

constexpr auto findingKinds = std::to_array<FindingKind>({
    {"violation", "violation", "violations", "A chain of includes breaks a rule."},
    {"stale", "cause of stale docs", "causes of stale docs",
     "Since this edit, Doxygen would draw other graphs than those published."},
    {"diagram", "fault in a diagram", "faults in diagrams",
     "The drawing and the includes disagree."},
    {"latent", "latent violation", "latent violations",
     "No given build compiles this forbidden chain, but another could."},
    {"unverified", "unverified graph", "unverified graphs", "These could not be checked."},
    {"unassigned", "file in no component", "files in no component", "No rule covers these."},
    {"divergence", "divergence", "divergences",
     "The docs are current, but Doxygen and the compiler disagree about an include."},
    {"fixed", "fixed baseline entry", "fixed baseline entries",
     "The baseline accepts these, but they are no longer found."},
    {"accepted", "accepted finding", "accepted findings",
     "The baseline accepts these, so they do not fail the run.", true},
    {"older", "older finding", "older findings",
     "These were there before the change and are no worse, so they do not fail the run.", true},
    {"ignored", "ignored cause of stale docs", "ignored causes of stale docs",
     "The configuration says to ignore stale docs.", true},
});

const Provenance* provenanceOf(const Finding& finding) {
  if (finding.violation != nullptr)
    return &finding.violation->provenance;
  if (finding.fault != nullptr)
    return &finding.fault->provenance;
  return finding.cause != nullptr ? &finding.cause->provenance : nullptr;
}

std::string_view kindOfOpen(const Finding& finding) {
  if (finding.violation != nullptr)
    return finding.violation->path.isLatent() ? "latent" : "violation";
  if (finding.cause != nullptr)
    return "stale";
  if (finding.fault != nullptr)
    return "diagram";
  if (finding.divergence != nullptr)
    return "divergence";
  if (finding.graph != nullptr)
    return "unverified";
  return finding.rule == fixedRule ? "fixed" : "unassigned";
}

std::string_view kindOfSettled(const Finding& finding) {
  const Provenance* provenance = provenanceOf(finding);
  if (provenance == nullptr)
    return "fixed";
  if ((finding.violation != nullptr && finding.violation->baselined) ||
      (finding.cause != nullptr && finding.cause->baselined) ||
      (finding.fault != nullptr && finding.fault->baselined))
    return "accepted";
  return provenance->isOld() ? "older" : "ignored";
}

std::string_view styleOf(const Finding& finding, const FindingKind& kind) {
  if (kind.name == "fixed" && finding.severity == Severity::Note)
    return "fixed";
  return kind.isSettled ? kind.name : toString(finding.severity);
}

std::string badge(std::string_view word) {
  return fmt::format(R"(<b class="badge">{}</b> )", word);
}

std::string htmlStep(const Step& step, std::string_view mark, SourceLines& sources) {
  const std::string source = sources.at(step.file, step.line);
  std::string html =
      fmt::format("<li{}>{} <code>{}</code> ", mark.empty() ? "" : R"( class="marked")",
                  htmlPlace(step.file, step.line), htmlText(source.empty() ? step.target : source));
  if (!mark.empty())
    html += badge(mark);
  if (!step.condition.empty())
    html += fmt::format(R"(<small class="muted">when {}</small>)", htmlText(step.condition));
  return html + "</li>";
}

/// Each condition stands once, on the first step that has it.
std::string htmlChain(const NamedChain& path, const std::vector<Location>& edits,
                      SourceLines& sources) {
  std::string html = R"(<ol class="chain">)";
  std::set<std::string> conditions;
  std::vector<Location> elsewhere = edits;
  for (Step step : path.chain) {
    if (!conditions.insert(step.condition).second)
      step.condition.clear();
    const bool isEdit = std::erase(elsewhere, Location{step.file, step.line}) > 0;
    std::string_view mark = isEdit ? "this change" : "";
    if (step.file == path.entry.file && step.line == path.entry.line)
      mark = isEdit ? "to blame, and this change" : "to blame";
    html += htmlStep(step, mark, sources);
  }
  html += R"(</ol><ul class="chain">)";
  for (const Location& edit : elsewhere)
    html += htmlStep({edit.file, edit.line, "", "", ""}, "this change", sources);
  return html + "</ul>";
}

std::string htmlPlaces(const Finding& finding, SourceLines& sources) {
  if (const Violation* violation = finding.violation;
      violation != nullptr && !violation->path.chain.empty())
    return htmlChain(violation->path, violation->provenance.edits, sources);
  if (finding.file.empty() || !finding.alike.empty())
    return "";
  return fmt::format(R"(<ul class="chain">{}</ul>)",
                     htmlStep({finding.file, finding.line, "", "", ""}, "", sources));
}

/// "a.cpp, b.cpp, c.cpp and 11 more"
std::string sampleOfNames(const std::vector<std::string>& files) {
  constexpr size_t shown = 3;
  std::vector<std::string_view> names;
  for (const std::string& file : std::span(files).first(std::min(shown, files.size())))
    names.push_back(nameOf(file));
  return join(names, ", ") +
         (files.size() > shown ? fmt::format(" and {} more", files.size() - shown) : "");
}

/// The count leads to the finding's own view, which lists what it counts.
std::string htmlDetails(const Finding& finding, const FindingKind& kind,
                        const std::string& address) {
  const NamedChain* path = finding.violation != nullptr ? &finding.violation->path : nullptr;
  std::string html;
  if (const size_t count = finding.alike.size(); count > 0)
    html = fmt::format(
        R"(<p>{} <span class="muted">({})</span></p>)",
        htmlLink(address, fmt::format("{} {}", count, count == 1 ? kind.one : kind.many)),
        htmlText(sampleOfNames(finding.alike)));
  bool isLinked = finding.extent.empty();
  for (llvm::StringRef detail : finding.details) {
    if (path != nullptr && !path->chain.empty()) // The chain shows it.
      detail.consume_front("when " + path->condition + "; ");
    if (isLinked || !detail.contains(finding.extent)) {
      html += "<p>" + htmlText(detail) + "</p>";
      continue;
    }
    isLinked = true;
    const auto [before, after] = detail.split(finding.extent);
    html += fmt::format("<p>{}{}{}{}</p>", htmlText(before), htmlLink(address, finding.extent),
                        path == nullptr ? ""
                                        : fmt::format(R"( <span class="muted">({})</span>)",
                                                      htmlText(sampleOfNames(path->sources))),
                        htmlText(after));
  }
  return html;
}

std::string htmlCard(const Finding& finding, const FindingKind& kind, bool marksNew,
                     SourceLines& sources) {
  const std::string address = "finding?id=" + finding.fingerprint;
  const std::string_view style = styleOf(finding, kind);
  std::string badges = badge(style);
  if (const std::optional<Since> since = sinceOf(finding))
    badges += badge(toString(*since));
  else if (marksNew && !kind.isSettled && provenanceOf(finding) != nullptr)
    badges += badge("new");
  return fmt::format(
      R"(<article class="{}" id="{}"><h4>{}{} <span class="muted">{}</span></h4>{}{}</article>)"
      "\n",
      style, address, badges, htmlLink(address, finding.message), htmlText(finding.rule),
      htmlPlaces(finding, sources), htmlDetails(finding, kind, address));
}

} // namespace

std::optional<Since> sinceOf(const Finding& finding) {
  const Provenance* provenance = provenanceOf(finding);
  return provenance != nullptr ? provenance->since : std::nullopt;
}

std::string FindingGroup::title() const {
  size_t count = 0;
  for (const Finding& finding : findings)
    count += std::max<size_t>(finding.alike.size(), 1);
  return fmt::format("{} {}", count, count == 1 ? kind->one : kind->many);
}

std::string FindingGroup::address() const {
  return fmt::format("findings?kind={}", kind->name);
}

std::string_view FindingGroup::style() const {
  return styleOf(findings.front(), *kind);
}

std::vector<FindingGroup> groupFindings(const Report& report) {
  std::map<std::string_view, std::vector<Finding>> byKind;
  for (Finding& finding : folded(findingsOf(report)))
    byKind[kindOfOpen(finding)].push_back(std::move(finding));
  for (Finding& finding : settledFindingsOf(report))
    byKind[kindOfSettled(finding)].push_back(std::move(finding));
  std::vector<FindingGroup> groups;
  for (const FindingKind& kind : findingKinds)
    if (std::vector<Finding>& findings = byKind[kind.name]; !findings.empty())
      groups.push_back({&kind, std::move(findings)});
  std::ranges::stable_sort(groups, {}, [](const FindingGroup& group) {
    return std::pair(group.kind->isSettled, group.findings.front().severity);
  });
  return groups;
}

std::string htmlGroup(const FindingGroup& group, bool marksNew, SourceLines& sources) {
  std::string html = fmt::format(
      R"(<section class="kind" id="{}" data-kind="{}" data-one="{}" data-many="{}"><h3>{}</h3>)"
      R"(<p class="muted">{}</p>)",
      group.address(), group.kind->name, group.kind->one, group.kind->many,
      htmlLink(group.address(), group.title()), group.kind->meaning);
  for (const Finding& finding : group.findings)
    html += htmlCard(finding, *group.kind, marksNew, sources);
  return html + "</section>";
}

} // namespace incmap::inline report
