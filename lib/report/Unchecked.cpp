#include "report/Unchecked.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>
#include <map>

namespace incmap::inline report {
namespace {

/// The files if they are few, else the folders that hold most of them.
std::string sampleOf(const std::vector<std::string>& files) {
  constexpr size_t shown = 2;
  constexpr size_t depth = 2;
  if (files.size() <= shown + 1)
    return join(files, ", ");
  std::map<std::string, size_t> counts;
  for (const std::string& file : files) {
    std::vector<std::string_view> names = split(parentOf(file), '/');
    names.resize(std::min(names.size(), depth));
    ++counts[contains(file, "/") ? join(names, "/") : file];
  }
  std::vector<std::string> places;
  places.reserve(counts.size());
  for (const auto& [place, count] : counts)
    places.push_back(place);
  std::ranges::stable_sort(places, std::greater(),
                           [&](const std::string& place) { return counts[place]; });
  return someOf(places, shown);
}

} // namespace

std::vector<Omission> coverageOf(const Report& report) {
  if (!report.isolation)
    return {};
  const Coverage& coverage = report.isolation->coverage;
  std::vector<Omission> all{
      {std::string(unassignedRule), "in no component, so no rule starts or ends in them",
       coverage.unassigned},
      {"not-compiled", "not compiled by a given build, so their chains count as latent",
       coverage.uncompiled},
      {"ignored", "ignored by the configuration", coverage.ignored}};
  std::erase_if(all, [](const Omission& each) { return each.files.empty(); });
  return all;
}

std::string describeCoverage(const Report& report) {
  if (!report.isolation)
    return "";
  const Coverage& coverage = report.isolation->coverage;
  std::vector<std::string> parts;
  const auto add = [&](const std::vector<std::string>& files, std::string_view state) {
    if (!files.empty())
      parts.push_back(fmt::format(
          "{} {}", parts.empty() ? counted(files.size(), "file") : std::to_string(files.size()),
          state));
  };
  add(coverage.unassigned, report.severities.unassigned
                               ? fmt::format("in no component ({})", sampleOf(coverage.unassigned))
                               : "in no component");
  add(coverage.uncompiled, "not compiled");
  add(coverage.ignored, "ignored");
  return parts.empty() ? "" : "left out " + join(parts, ", ");
}

std::vector<Omission> omissionsOf(const Report& report) {
  std::vector<Omission> all = coverageOf(report);
  llvm::append_range(all, report.passedOver);
  for (const Diagnostic& each : report.diagnostics) {
    if (each.gap == Gap::None)
      continue;
    all.push_back({std::string(toString(each.gap)), each.message, each.details, true});
    if (each.details.empty() && !each.file.empty())
      all.back().files = {each.file};
  }
  std::map<std::string, std::vector<std::string>> unverified;
  if (report.docs)
    for (const GraphVerdict& graph : report.docs->graphs)
      if (graph.verdict == Verdict::Unverified)
        unverified[graph.reason].push_back(graph.path);
  for (auto& [reason, graphs] : unverified)
    all.push_back({"unverified", reason, std::move(graphs), true});
  return all;
}

} // namespace incmap::inline report
