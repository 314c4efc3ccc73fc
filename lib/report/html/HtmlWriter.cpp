// One page with everything inline. What is written here reads without the script: the verdict,
// every finding, the change and the scope. The script rearranges those, and adds the other views
// from the data.
#include "report/Summary.h"
#include "report/formats/Writers.h"
#include "report/html/ChangePart.h"
#include "report/html/ExplorerData.h"
#include "report/html/Markup.h"
#include "support/Text.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap::inline report {
namespace {

std::string describeSubject(const ReportSubject& subject) {
  if (!subject.commit)
    return "No commit is known for these sources.";
  return (subject.isWorkingTree ? "The working tree, on top of commit " : "Commit ") +
         toString(*subject.commit);
}

std::string countLink(std::string_view style, std::string_view address, std::string_view text) {
  return fmt::format(R"(<li class="{}">{}</li>)", style, htmlLink(address, text));
}

std::string htmlCounts(const Report& report, const std::vector<FindingGroup>& groups) {
  std::string html = groups.empty() ? "<li>No findings.</li>" : "";
  for (const FindingGroup& group : groups)
    html += countLink(group.style(), group.address(), group.title());
  const bool onlyPages =
      report.docs && std::ranges::all_of(report.docs->bases, &DocsBasis::pagesOnly);
  for (const Verdict verdict :
       {Verdict::Stale, Verdict::Missing, Verdict::Orphaned, Verdict::Fresh})
    if (const size_t count = report.count(verdict); count > 0)
      html += countLink(
          fmt::format("{} scripted", toString(verdict)),
          fmt::format("graphs?verdict={}", toString(verdict)),
          counted(count, fmt::format("{} {}", toString(verdict), onlyPages ? "page" : "graph")));
  return R"(<ul class="counts">)" + html + "</ul>";
}

std::string htmlNavigation(const Report& report, bool hasFindings) {
  const auto scripted = [](std::string_view address, std::string_view text) {
    return fmt::format(R"(<a class="scripted" href="#{}">{}</a>)", address, text);
  };
  return fmt::format("<nav>{}{}{}{}{}{}{}{}</nav>", htmlLink("overview", "Overview"),
                     hasFindings ? scripted("findings", "Findings") : "",
                     report.change ? htmlLink("change", "Change") : "",
                     report.docs ? scripted("graphs", "Graphs") : "",
                     report.isolation ? scripted("components", "Components") : "",
                     scripted("files", "Files"), report.costs ? scripted("cost", "Cost") : "",
                     htmlLink("scope", "Not checked"));
}

std::string sectionIfAny(std::string_view heading, const std::string& content) {
  return content.empty() ? "" : fmt::format("<section><h2>{}</h2>{}</section>", heading, content);
}

/// What asks for work comes first, and what only informs comes after the scope.
std::string htmlMain(const Report& report, const std::vector<FindingGroup>& groups,
                     SourceLines sources, std::vector<NamedList>& lists) {
  const bool hasBaseline = std::ranges::any_of(groups, [](const FindingGroup& group) {
    return isOneOf(group.kind->name, {"accepted", "fixed"});
  });
  std::string first;
  std::string last;
  for (const FindingGroup& group : groups)
    (isOneOf(group.style(), {"error", "warning"}) ? first : last) +=
        htmlGroup(group, hasBaseline, sources);
  return sectionIfAny("What to fix first", first) + htmlChange(report, groups) +
         htmlScope(report, lists) + sectionIfAny("Findings that do not fail the run", last);
}

} // namespace

std::string writeHtml(const Report& report, const WriteOptions& options) {
  const std::string_view status = toString(report.status());
  const std::string title = htmlText(
      fmt::format("{}{}: {}", llvm::toUpper(status[0]), status.substr(1), report.subject.project));
  const std::vector<FindingGroup> groups = groupFindings(report);
  std::vector<NamedList> lists;
  const std::string main = htmlMain(report, groups, {*options.tree, report.root}, lists);
  return fmt::format(
      R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{title} - incmap</title>
<style>{style}</style></head>
<body><header class="{status}"><h1>{title}</h1><p class="muted">{subject}</p>{since}{counts}<p>{basis} <a href="#scope">See what was left out.</a></p></header>
{navigation}
<main id="overview">{main}</main>
<footer><noscript><p>The graphs, components, files and costs can be explored with scripts switched on.</p></noscript>incmap {version}</footer>
<script type="application/json" id="data">{data}</script>
<script>{script}</script></body></html>
)",
      fmt::arg("title", title), fmt::arg("style", reportStyle), fmt::arg("status", status),
      fmt::arg("subject", htmlText(describeSubject(report.subject))),
      fmt::arg("since", report.change ? htmlSinceBase(*report.change, groups) : ""),
      fmt::arg("basis", htmlText(summaryOfBasis(report))),
      fmt::arg("counts", htmlCounts(report, groups)),
      fmt::arg("navigation", htmlNavigation(report, !groups.empty())), fmt::arg("main", main),
      fmt::arg("version", htmlText(options.version)),
      fmt::arg("data", explorerData(report, groups, lists)), fmt::arg("script", reportScript));
}

} // namespace incmap::inline report
