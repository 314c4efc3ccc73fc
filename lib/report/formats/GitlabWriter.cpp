// GitLab's Code Quality report.
#include "report/JsonParts.h"
#include "report/Repository.h"
#include "report/formats/Writers.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {

std::string writeGitlab(const Report& report, const WriteOptions& options) {
  namespace json = llvm::json;
  constexpr std::array severities{"major", "minor", "info"};
  const Repository repository(report, *options.tree);
  return indentedJson(jsonArray(findingsOf(report), [&](const Finding& finding) {
    const Anchor anchor = repository.anchorOf(finding);
    return json::Object{
        {"description", jsonText(anchor.lead + replaceAll(finding.fullText(), "\n", "; "))},
        {"check_name", jsonText(finding.rule)},
        {"fingerprint", finding.fingerprint},
        {"severity", severities[static_cast<size_t>(finding.severity)]},
        {"location", json::Object{{"path", jsonText(anchor.path)},
                                  {"lines", json::Object{{"begin", std::max(anchor.line, 1U)}}}}}};
  }));
}

} // namespace incmap
