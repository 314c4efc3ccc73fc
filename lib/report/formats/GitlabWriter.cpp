// GitLab's Code Quality report. It is a bare list, so what was left out has to be items of it.
#include "report/JsonParts.h"
#include "report/Repository.h"
#include "report/formats/Writers.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline report {

std::string writeGitlab(const Report& report, const WriteOptions& options) {
  namespace json = llvm::json;
  constexpr std::array severities{"major", "minor", "info"};
  const Repository repository(report, *options.tree);
  // Nearly every project has files that are ignored or not compiled, and an item that nobody can
  // resolve would stay in its report for good.
  const bool hasUnassigned = report.isolation && report.severities.unassigned == Severity::Note &&
                             !report.isolation->coverage.unassigned.empty();
  const Extras extras = hasUnassigned || report.isIncomplete() || options.unfolded
                            ? Extras::GapsAndCoverage
                            : Extras::Gaps;
  // GitLab compares with the target branch itself, and calls each finding that is missing fixed.
  return indentedJson(
      jsonArray(findingsOf(report, extras, Listed::OpenAndOld), [&](const Finding& finding) {
        const Anchor anchor = repository.anchorOf(finding);
        return json::Object{
            {"description", jsonText(anchor.lead + replaceAll(finding.fullText(), "\n", "; "))},
            {"check_name", jsonText(finding.rule)},
            {"fingerprint", finding.fingerprint},
            {"severity", severities[static_cast<size_t>(finding.severity)]},
            {"location",
             json::Object{{"path", jsonText(anchor.path)},
                          {"lines", json::Object{{"begin", std::max(anchor.line, 1U)}}}}}};
      }));
}

} // namespace incmap::inline report
