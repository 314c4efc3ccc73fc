// GitHub Actions workflow commands, which become annotations on the pull request.
#include "report/Findings.h"
#include "report/Writers.h"
#include "support/Text.h"

#include <fmt/core.h>

namespace incmap {
namespace {

constexpr size_t mostOfASeverity = 10; // GitHub drops the rest of a step's annotations.

std::string escaped(std::string_view text) {
  return replaceAll(replaceAll(replaceAll(text, "%", "%25"), "\r", "%0D"), "\n", "%0A");
}

std::string property(std::string_view text) {
  return replaceAll(replaceAll(escaped(printable(text)), ":", "%3A"), ",", "%2C");
}

/// The runner also takes `##[command]` anywhere in a line that is no command itself.
std::string plainLine(std::string_view text) {
  return "incmap: " + replaceAll(printable(text), "##[", "## [") + "\n";
}

} // namespace

std::string writeGithub(const Report& report, const WriteOptions& options) {
  constexpr std::array commands{"error", "warning", "notice"};
  std::array<size_t, commands.size()> counts{};
  std::string text;
  const auto annotate = [&](Severity severity, const std::string& file, unsigned line,
                            std::string_view title, const std::string& message) {
    const auto kind = static_cast<size_t>(severity);
    if (++counts[kind] > mostOfASeverity)
      return;
    text += fmt::format("::{} {}{}title={}::{}\n", commands[kind],
                        file.empty() ? "" : "file=" + property(repositoryPath(file, options)) + ",",
                        line == 0 ? "" : fmt::format("line={},", line), property(title),
                        escaped(message));
  };
  for (const Finding& finding : findingsOf(report))
    annotate(finding.severity, finding.file, finding.line, finding.rule, finding.fullText());
  for (const Diagnostic& each : report.diagnostics)
    annotate(each.severity, each.file, each.line, "incmap", printable(each.message));

  for (size_t kind = 0; kind < commands.size(); ++kind)
    if (counts[kind] > mostOfASeverity)
      text += plainLine(
          fmt::format("left out {} past GitHub's limit of {}; --format markdown or json has more",
                      counted(counts[kind] - mostOfASeverity, commands[kind]), mostOfASeverity));
  return text + plainLine(summaryOf(report));
}

} // namespace incmap
