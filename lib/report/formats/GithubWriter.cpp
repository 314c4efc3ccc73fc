// GitHub Actions workflow commands, which become annotations on the pull request.
#include "report/Repository.h"
#include "report/Summary.h"
#include "report/Unchecked.h"
#include "report/formats/Writers.h"
#include "support/Text.h"

#include <fmt/format.h>

namespace incmap::inline report {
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

constexpr std::array levelCommands{"error", "warning", "notice"};

std::string annotation(Severity severity, const Anchor& anchor, std::string_view title,
                       const std::string& message) {
  return fmt::format("::{} {}{}title={}::{}\n", levelCommands[static_cast<size_t>(severity)],
                     anchor.path.empty() ? "" : "file=" + property(anchor.path) + ",",
                     anchor.line == 0 ? "" : fmt::format("line={},", anchor.line), property(title),
                     escaped(anchor.lead + message));
}

/// An annotation, unlike a finding elsewhere, can do without a file.
std::string annotation(const Diagnostic& diagnostic, const std::optional<std::string>& path) {
  const Anchor anchor = path ? Anchor{*path, diagnostic.line}
                             : Anchor{"", 0, leadOf(diagnostic.file, diagnostic.line)};
  return annotation(diagnostic.severity, anchor, "incmap", printable(diagnostic.message));
}

} // namespace

std::string githubFailure(const Diagnostic& error) {
  return annotation(error, std::nullopt);
}

std::string writeGithub(const Report& report, const WriteOptions& options) {
  const Repository repository(report, *options.tree);
  std::array<size_t, levelCommands.size()> counts{};
  const auto hasRoomFor = [&](Severity severity) {
    return ++counts[static_cast<size_t>(severity)] <= mostOfASeverity;
  };
  std::string text;
  // Gaps go first, so that a heap of warnings cannot push them past the limit.
  for (const Diagnostic& each : report.diagnostics)
    if (each.gap != Gap::None && hasRoomFor(each.severity))
      text += annotation(each, repository.pathOf(each.file));
  const std::vector<Finding> findings = findingsToRead(report, options.unfolded);
  for (const Finding& finding : findings)
    if (hasRoomFor(finding.severity))
      text += annotation(finding.severity, repository.anchorOf(finding), finding.rule,
                         finding.fullText());
  for (const Finding& finding : findings)
    for (const Location& edit : finding.alsoAt)
      if (const std::optional<std::string> path = repository.pathOf(edit.file);
          path && hasRoomFor(finding.severity))
        text += annotation(finding.severity, {*path, edit.line}, finding.rule,
                           printable(finding.message));
  for (const Diagnostic& each : report.diagnostics)
    if (each.gap == Gap::None && hasRoomFor(each.severity))
      text += annotation(each, repository.pathOf(each.file));

  for (size_t kind = 0; kind < levelCommands.size(); ++kind)
    if (counts[kind] > mostOfASeverity)
      text += plainLine(fmt::format(
          "left out {} past GitHub's limit of {}; --format markdown or json has more",
          counted(counts[kind] - mostOfASeverity, levelCommands[kind]), mostOfASeverity));
  if (const std::string coverage = describeCoverage(report); !coverage.empty())
    text += plainLine(coverage);
  return text + plainLine(summaryOf(report));
}

} // namespace incmap::inline report
