// Markdown for a step summary or a pull request comment.
#include "report/Findings.h"
#include "report/Writers.h"
#include "support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace incmap {
namespace {

constexpr size_t mostBytes = 60'000; // A GitHub comment holds 65,536 characters.

/// As entities, since a backslash does not stop GitHub from making a mention or an issue link.
std::string prose(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (contains("\\`*_[]<>&|~#@!$", {&c, 1}))
      escaped += fmt::format("&#{};", static_cast<int>(c));
    else
      escaped += c;
  }
  return escaped;
}

/// An indented block needs no closing fence, so nothing in it can end it early.
std::string block(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines)
    text += "    " + printable(line) + "\n";
  return text.empty() ? text : text + "\n";
}

std::string entryOf(const Finding& finding, SourceLines& sources) {
  std::vector<std::string> lines{locationOf(finding.file, finding.line)};
  if (const std::string source = sources.at(finding.file, finding.line); !source.empty())
    lines.push_back(source);
  lines.insert(lines.end(), finding.details.begin(), finding.details.end());
  if (finding.violation != nullptr && finding.violation->path.chain.size() > 1)
    lines.push_back(chainText(finding.violation->path, true));
  return fmt::format("**{}:** {} ({})\n\n{}", toString(finding.severity), prose(finding.message),
                     prose(finding.rule), block(lines));
}

} // namespace

std::string writeMarkdown(const Report& report, const WriteOptions& /*options*/) {
  constexpr size_t mostMessages = 20;
  constexpr size_t longestMessage = 500;
  std::string text =
      fmt::format("## incmap: {}\n\n{}\n\n", toString(report.status()), prose(summaryOf(report)));
  std::vector<std::string> messages;
  for (const Diagnostic& each :
       std::span(report.diagnostics).first(std::min(report.diagnostics.size(), mostMessages)))
    messages.push_back(fmt::format("{}: {}: {}",
                                   each.file.empty() ? "incmap" : locationOf(each.file, each.line),
                                   toString(each.severity), each.message)
                           .substr(0, longestMessage));
  const std::string ending = messages.empty() ? "" : "### Messages\n\n" + block(messages);

  SourceLines sources(report.root);
  const std::vector<Finding> findings = findingsOf(report);
  size_t written = 0;
  bool inNotes = false;
  for (; written < findings.size(); ++written) {
    std::string entry = entryOf(findings[written], sources);
    const bool startsNotes = findings[written].severity == Severity::Note && !inNotes;
    if (startsNotes)
      entry.insert(0, fmt::format("<details><summary>{}</summary>\n\n",
                                  counted(findings.size() - written, "note")));
    if (text.size() + entry.size() + ending.size() > mostBytes)
      break;
    inNotes |= startsNotes;
    text += entry;
  }
  text += inNotes ? "</details>\n\n" : "";
  if (const size_t left = findings.size() - written + report.diagnostics.size() - messages.size();
      left > 0)
    text += fmt::format("Left out {} to fit a comment; `--format json` has them all.\n\n",
                        counted(left, "item"));
  return text + ending;
}

} // namespace incmap
