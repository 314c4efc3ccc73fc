// Markdown for a step summary or a pull request comment.
#include "report/ChangeSummary.h"
#include "report/Findings.h"
#include "report/SourceLines.h"
#include "report/Summary.h"
#include "report/Unchecked.h"
#include "report/formats/Writers.h"
#include "support/Text.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace incmap::inline report {
namespace {

constexpr size_t mostBytes = 60'000; // A GitHub comment holds 65,536 characters.
constexpr size_t longestMessage = 500;

std::string codeSpan(std::string_view text) {
  std::string fence = "`";
  while (contains(text, fence))
    fence += '`';
  return fmt::format("{0}{1}{2}{1}{0}", fence, fence.size() > 1 ? " " : "", text);
}

/// Sets as code each word that is more than letters and digits. Escaping would not do, as services
/// look for mentions, links and emoji in the rendered text, and spare only code.
std::string prose(std::string_view text) {
  const std::string valid = printable(text);
  std::vector<std::string> words;
  for (const std::string_view word : split(valid, ' ')) {
    const std::string_view opened = llvm::StringRef(word).ltrim('(');
    const std::string_view core = llvm::StringRef(opened).rtrim(").,:;");
    const bool isNumber = core.find_first_not_of("0123456789.%") == std::string_view::npos &&
                          std::ranges::count(core, '.') < 2;
    const bool isPlain =
        isNumber || std::ranges::all_of(core, [](char c) { return llvm::isAlnum(c) || c == '\''; });
    words.push_back(isPlain ? std::string(word)
                            : fmt::format("{}{}{}", word.substr(0, word.size() - opened.size()),
                                          codeSpan(core), opened.substr(core.size())));
  }
  return join(words, " ");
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

/// A long list is folded, and cut short so that it leaves room for the findings.
std::string sectionOf(const ChangeSection& section) {
  constexpr size_t mostOpen = 10;
  constexpr size_t mostSectionBytes = 5000;
  std::string lines;
  size_t shown = 0;
  for (; shown < section.lines.size() && lines.size() < mostSectionBytes; ++shown)
    lines += "    " + shortened(printable(section.lines[shown].text), longestMessage) + "\n";
  if (shown < section.lines.size())
    lines += fmt::format("    and {} more\n", section.lines.size() - shown);
  return section.lines.size() <= mostOpen
             ? fmt::format("### {}\n\n{}\n", section.title, lines)
             : fmt::format("<details><summary>{} ({})</summary>\n\n{}\n</details>\n\n",
                           section.title, section.lines.size(), lines);
}

} // namespace

std::string writeMarkdown(const Report& report, const WriteOptions& options) {
  constexpr size_t mostMessages = 20;
  std::string text =
      fmt::format("## incmap: {}\n\n{}\n\n", toString(report.status()), prose(summaryOf(report)));
  Diagnostics diagnostics = report.diagnostics;
  if (report.change && !report.change->weakenings.empty()) { // A reviewer must not miss these.
    ChangeSection section{"This change loosens the checks", {}};
    for (const Diagnostic& each : report.change->weakenings) {
      section.lines.push_back({leadOf(each.file, each.line) + each.message});
      std::erase(diagnostics, each);
    }
    text += sectionOf(section);
  }
  std::vector<std::string> messages;
  for (const Diagnostic& each :
       std::span(diagnostics).first(std::min(diagnostics.size(), mostMessages)))
    messages.push_back(shortened(fmt::format("{}{}: {}", leadOf(each.file, each.line),
                                             toString(each.severity), each.message),
                                 longestMessage));
  const size_t messagesLeft = diagnostics.size() - messages.size();
  if (const std::string coverage = describeCoverage(report); !coverage.empty())
    messages.push_back(shortened("note: " + coverage, longestMessage));
  std::string ending;
  for (const ChangeSection& section : sectionsOfChange(report))
    ending += sectionOf(section);
  ending += messages.empty() ? "" : "### Messages\n\n" + block(messages);

  SourceLines sources(*options.tree, report.root);
  const std::vector<Finding> findings = findingsToRead(report, options.unfolded);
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
  if (const size_t left = findings.size() - written + messagesLeft; left > 0)
    text += fmt::format("Left out {} to fit a comment; `--format json` has them all.\n\n",
                        counted(left, "item"));
  return text + ending;
}

} // namespace incmap::inline report
