#include "report/ChangeSummary.h"

#include "report/Findings.h"
#include "support/Text.h"

namespace incmap::inline report {
namespace {

ChangeLine lineOf(const Violation& violation) {
  const Step& entry = violation.path.entry;
  return {fmt::format("{} -> {} through {} in {} [{}]", violation.from, violation.to,
                      entry.spelling, entry.file, violation.rule),
          {entry.file}};
}

ChangeLine lineOf(const Cause& cause) {
  return {fmt::format("{}: {}{}{} [{}]", cause.file, toString(cause.change),
                      cause.included().empty() ? "" : " ", cause.included(), staleRule),
          {cause.file}};
}

std::vector<ChangeLine> componentLines(const ChangeFindings& change) {
  std::vector<ChangeLine> lines;
  const auto add = [&](const auto& pair, std::string text) {
    lines.push_back({std::move(text), {}, pair.from, pair.to});
  };
  for (const ReachChange& each : change.reach)
    add(each, fmt::format("{} reaches {}: {} -> {}", each.from, each.to, each.before,
                          counted(each.after, "source")));
  for (const Dependency& each : change.addedDependencies)
    add(each, fmt::format("new dependency: {} -> {}, at {}", each.from, each.to,
                          locationOf(each.first.file, each.first.line)));
  for (const Dependency& each : change.removedDependencies)
    add(each, fmt::format("dependency gone: {} -> {}", each.from, each.to));
  return lines;
}

std::vector<ChangeLine> betterLines(const Report& report) {
  std::vector<ChangeLine> lines;
  const auto add = [&](const auto& finding) {
    if (finding.provenance.since == Since::Better)
      lines.emplace_back(lineOf(finding)).text += ": " + join(finding.provenance.differences, "; ");
  };
  if (report.isolation)
    std::ranges::for_each(report.isolation->violations, add);
  if (report.docs)
    std::ranges::for_each(report.docs->causes, add);
  return lines;
}

/// `bytes` is empty if the change was not weighed.
std::vector<ChangeLine> includeLines(const std::vector<Step>& includes,
                                     const std::vector<uint64_t>& bytes, char sign) {
  std::vector<ChangeLine> lines;
  lines.reserve(includes.size());
  for (const Step& each : includes)
    lines.push_back({fmt::format("{}: {}{}", locationOf(each.file, each.line), each.spelling,
                                 each.condition.empty() ? "" : ", when " + each.condition),
                     {each.file, each.line}});
  for (size_t index = 0; index < bytes.size(); ++index)
    if (bytes[index] > 0)
      lines[index].text += fmt::format(" ({}{})", sign, byteSize(bytes[index]));
  return lines;
}

} // namespace

std::vector<ChangeSection> sectionsOfChange(const Report& report) {
  if (!report.change)
    return {};
  const ChangeFindings& change = *report.change;
  std::vector<ChangeLine> resolved;
  const auto addResolved = [&](const auto& finding) { resolved.push_back(lineOf(finding)); };
  std::ranges::for_each(change.resolvedViolations, addResolved);
  std::ranges::for_each(change.resolvedCauses, addResolved);
  const InputChange input = change.input.value_or(InputChange());
  std::vector<ChangeSection> sections{
      {"Between components", componentLines(change)},
      {"Resolved", std::move(resolved)},
      {"Better", betterLines(report)},
      {"Includes added", includeLines(change.addedIncludes, input.added, '+')},
      {"Includes removed", includeLines(change.removedIncludes, input.removed, '-')}};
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
  if (report.isolation)
    std::ranges::for_each(report.isolation->diagrams, add);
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

std::string summaryOfInput(const ChangeFindings& change) {
  if (!change.input || change.input->after == change.input->before)
    return "";
  const InputChange& input = *change.input;
  const bool grows = input.after > input.before;
  const uint64_t bytes = grows ? input.after - input.before : input.before - input.after;
  const Step& line = input.largest.entry;
  return fmt::format("The build's input {} by {} ({}){}.", grows ? "grows" : "shrinks",
                     byteSize(bytes), percentage(bytes, input.before),
                     grows ? ", most through " + locationOf(line.file, line.line) : "");
}

} // namespace incmap::inline report
