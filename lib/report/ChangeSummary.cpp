#include "report/ChangeSummary.h"

#include "report/Findings.h"
#include "support/Text.h"

namespace incmap {
namespace {

std::string describe(const Violation& violation) {
  const Step& entry = violation.path.entry;
  return fmt::format("{} -> {} through {} in {} [{}]", violation.from, violation.to, entry.spelling,
                     entry.file, violation.rule);
}

std::string describe(const Cause& cause) {
  return fmt::format("{}: {}{}{} [{}]", cause.file, toString(cause.change),
                     cause.included().empty() ? "" : " ", cause.included(), staleRule);
}

std::vector<std::string> componentLines(const ChangeFindings& change) {
  std::vector<std::string> lines;
  lines.reserve(change.reach.size());
  for (const ReachChange& each : change.reach)
    lines.push_back(fmt::format("{} reaches {}: {} -> {}", each.from, each.to, each.before,
                                counted(each.after, "source")));
  for (const Dependency& each : change.addedDependencies)
    lines.push_back(
        fmt::format("new dependency: {} -> {}, at {}", each.from, each.to,
                    locationOf(each.examples.front().file, each.examples.front().line)));
  for (const Dependency& each : change.removedDependencies)
    lines.push_back(fmt::format("dependency gone: {} -> {}", each.from, each.to));
  return lines;
}

std::vector<std::string> betterLines(const Report& report) {
  std::vector<std::string> lines;
  const auto add = [&](const auto& finding) {
    if (finding.provenance.since == Since::Better)
      lines.push_back(describe(finding) + ": " + join(finding.provenance.differences, "; "));
  };
  if (report.isolation)
    std::ranges::for_each(report.isolation->violations, add);
  if (report.docs)
    std::ranges::for_each(report.docs->causes, add);
  return lines;
}

std::vector<std::string> includeLines(const std::vector<Step>& includes) {
  std::vector<std::string> lines;
  lines.reserve(includes.size());
  for (const Step& each : includes)
    lines.push_back(fmt::format("{}: {}{}", locationOf(each.file, each.line), each.spelling,
                                each.condition.empty() ? "" : ", when " + each.condition));
  return lines;
}

} // namespace

std::vector<ChangeSection> sectionsOfChange(const Report& report) {
  if (!report.change)
    return {};
  const ChangeFindings& change = *report.change;
  std::vector<std::string> resolved;
  const auto addResolved = [&](const auto& finding) { resolved.push_back(describe(finding)); };
  std::ranges::for_each(change.resolvedViolations, addResolved);
  std::ranges::for_each(change.resolvedCauses, addResolved);
  std::vector<ChangeSection> sections{{"Between components", componentLines(change)},
                                      {"Resolved", std::move(resolved)},
                                      {"Better", betterLines(report)},
                                      {"Includes added", includeLines(change.addedIncludes)},
                                      {"Includes removed", includeLines(change.removedIncludes)}};
  std::erase_if(sections, [](const ChangeSection& section) { return section.lines.empty(); });
  return sections;
}

std::string summaryOfChange(const Report& report) {
  if (!report.change)
    return "";
  std::map<std::optional<Since>, size_t> counts;
  const auto add = [&](const auto& finding) { ++counts[finding.provenance.since]; };
  if (report.isolation)
    std::ranges::for_each(report.isolation->violations, add);
  if (report.docs)
    std::ranges::for_each(report.docs->causes, add);
  const ChangeFindings& change = *report.change;
  std::vector<std::string> parts;
  if (counts[Since::New] + counts[Since::Worse] == 0)
    parts.emplace_back("nothing new or worse");
  for (const auto& [count, word] :
       {std::pair{counts[Since::New], "new"},
        {counts[Since::Worse], "worse"},
        {counts[Since::Better], "better"},
        {change.resolvedViolations.size() + change.resolvedCauses.size(), "resolved"},
        {counts[Since::Same], "unchanged"}})
    if (count > 0)
      parts.push_back(fmt::format("{} {}", count, word));
  return fmt::format("Since {} ({}): {}.", change.revision, abbreviated(change.commit),
                     join(parts, ", "));
}

} // namespace incmap
