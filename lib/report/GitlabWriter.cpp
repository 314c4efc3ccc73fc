// GitLab's Code Quality report.
#include "report/Findings.h"
#include "report/JsonParts.h"
#include "report/Writers.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {

std::string writeGitlab(const Report& report, const WriteOptions& options) {
  namespace json = llvm::json;
  constexpr std::array severities{"major", "minor", "info"};
  return indentedJson(jsonArray(findingsOf(report), [&](const Finding& finding) {
    return json::Object{
        {"description", jsonText(replaceAll(finding.fullText(), "\n", "; "))},
        {"check_name", jsonText(finding.rule)},
        {"fingerprint", finding.fingerprint},
        {"severity", severities[static_cast<size_t>(finding.severity)]},
        {"location", json::Object{{"path", jsonText(repositoryPath(finding.file, options))},
                                  {"lines", json::Object{{"begin", std::max(finding.line, 1U)}}}}}};
  }));
}

} // namespace incmap
