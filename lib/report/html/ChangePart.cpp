#include "report/html/ChangePart.h"

#include "report/ChangeSummary.h"
#include "report/formats/Writers.h"
#include "report/html/Markup.h"
#include "support/Text.h"

namespace incmap::inline report {
namespace {

constexpr std::string_view resolvedAddress = "change?part=Resolved";

std::string htmlChangeLine(const ChangeLine& line, size_t number) {
  if (line.place.file.empty() && line.from.empty())
    return htmlText(line.text);
  const std::string view = line.place.file.empty() ? addressOfCell(line.from, line.to)
                                                   : addressOfFile(line.place.file, 0);
  return htmlLink(fmt::format("{}&amp;change={}", view, number), line.text);
}

} // namespace

std::string htmlSinceBase(const ChangeFindings& change, const std::vector<FindingGroup>& groups) {
  std::map<std::optional<Since>, size_t> counts;
  for (const FindingGroup& group : groups)
    for (const Finding& finding : group.findings)
      ++counts[sinceOf(finding)];
  std::vector<std::string> parts;
  const auto add = [&](size_t count, std::string_view word, std::string_view address) {
    if (count > 0)
      parts.push_back(htmlLink(address, counted(count, fmt::format("{} finding", word))));
  };
  if (counts[Since::New] + counts[Since::Worse] == 0)
    parts.emplace_back("nothing new or worse");
  for (const Since since : {Since::New, Since::Worse, Since::Better, Since::Same})
    add(counts[since], since == Since::Same ? "unchanged" : toString(since),
        fmt::format("findings?since={}", toString(since)));
  add(change.resolvedViolations.size() + change.resolvedCauses.size(), "resolved", resolvedAddress);
  const std::string input = summaryOfInput(change);
  return fmt::format("<p>Since {} ({}): {}.{}</p>", htmlText(change.revision),
                     abbreviated(change.commit), join(parts, ", "),
                     input.empty() ? "" : " " + htmlText(input));
}

std::string htmlChange(const Report& report, const std::vector<FindingGroup>& groups) {
  if (!report.change)
    return "";
  std::string html = R"(<section id="change"><h2>What the change does</h2>)" +
                     htmlSinceBase(*report.change, groups);
  if (!report.change->weakenings.empty()) {
    html += "<h3>It loosens the checks</h3><ul>";
    for (const Diagnostic& each : report.change->weakenings)
      html += "<li>" + htmlText(leadOf(each.file, each.line) + each.message) + "</li>\n";
    html += "</ul>";
  }
  size_t number = 0;
  for (const ChangeSection& section : sectionsOfChange(report)) {
    html += fmt::format(R"(<section id="change?part={}"><h3>{}</h3><ul>)",
                        percentEncoded(section.title), htmlText(section.title));
    for (const ChangeLine& line : section.lines)
      html += "<li>" + htmlChangeLine(line, ++number) + "</li>\n";
    html += "</ul></section>";
  }
  if (!report.change->removedIncludes.empty())
    html += R"(<p class="muted">A removed include has the line number that it had before.</p>)";
  return html + "</section>";
}

} // namespace incmap::inline report
