#include "scan/UnitSummary.h"

#include "support/Collections.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline scan {

UnitSummary summariseUnits(const IncludeGraph& graph,
                           const std::function<bool(const std::string&)>& isNeedless) {
  UnitSummary summary;
  summary.builds = graph.builds.size();
  summary.total = graph.units.size();
  IdVector<RemarkId, std::vector<FileId>> sourcesOf(graph.remarks.size());
  std::vector<std::string> needless;
  for (const Unit& unit : graph.units) {
    if (!unit.scanned() && isNeedless && isNeedless(graph.pathOf(unit.source))) {
      needless.push_back(graph.pathOf(unit.source));
      ++summary.skipped;
      continue;
    }
    const auto count = [&](RemarkKind kind) {
      const auto isOfKind = [&](RemarkId remark) { return graph.remarks[remark].kind == kind; };
      return std::ranges::any_of(unit.remarks, isOfKind) ? 1U : 0U;
    };
    summary.skipped += count(RemarkKind::Skipped);
    summary.unchecked += count(RemarkKind::Unchecked);
    summary.missingHeaders += count(RemarkKind::MissingHeader);
    for (const RemarkId remark : unit.remarks)
      sourcesOf[remark].push_back(unit.source);
  }

  std::vector<std::string> headers;
  std::vector<std::string> flags;
  for (const RemarkId id : graph.remarks.ids()) {
    const Remark& remark = graph.remarks[id];
    if (sourcesOf[id].empty())
      continue;
    if (remark.kind == RemarkKind::MissingHeader || remark.kind == RemarkKind::DroppedFlag) {
      (remark.kind == RemarkKind::MissingHeader ? headers : flags).push_back(remark.text);
      continue;
    }
    const std::string units = counted(sourcesOf[id].size(), "unit");
    sortUnique(sourcesOf[id]);
    Diagnostic diagnostic{Severity::Warning, remark.text, remark.file, remark.line};
    for (const FileId source : sourcesOf[id])
      diagnostic.details.push_back(graph.pathOf(source));
    const std::string sample = someOf(diagnostic.details);
    if (remark.kind == RemarkKind::Unchecked)
      diagnostic.message = fmt::format("{} incomplete ({}): {}", units, sample, remark.text);
    else if (remark.kind == RemarkKind::Skipped)
      diagnostic.message = fmt::format("{} skipped ({}): {}", units, sample, remark.text);
    else
      diagnostic.message += " (" + units + ")";
    if (remark.kind == RemarkKind::Unchecked)
      diagnostic.gap = Gap::IncompleteUnit;
    if (remark.kind == RemarkKind::Skipped || remark.kind == RemarkKind::Note)
      diagnostic.severity = Severity::Note;
    summary.diagnostics.push_back(std::move(diagnostic));
  }

  sortUnique(needless);
  if (!needless.empty())
    summary.diagnostics.push_back(
        {Severity::Note,
         fmt::format("skipped {} that the build has not generated yet, and that no rule covers: {}",
                     counted(needless.size(), "source"), someOf(needless)),
         "", 0, needless});
  if (!headers.empty())
    summary.diagnostics.push_back(
        {Severity::Warning,
         fmt::format("{} not found in {} ({}); conditions on their macros may take another branch",
                     counted(headers.size(), "header"), counted(summary.missingHeaders, "unit"),
                     someOf(headers)),
         "", 0, headers});
  if (!flags.empty())
    summary.diagnostics.push_back(
        {Severity::Note,
         fmt::format(
             "dropped {} that Clang does not take, or that would write or run something: {}",
             counted(flags.size(), "flag"), someOf(flags, 8)),
         "", 0, flags});
  return summary;
}

} // namespace incmap::inline scan
