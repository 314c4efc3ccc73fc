// SARIF 2.1.0, within what GitHub code scanning keeps.
#include "report/JsonParts.h"
#include "report/Repository.h"
#include "report/Unchecked.h"
#include "report/formats/Writers.h"
#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline report {
namespace {

namespace json = llvm::json;

constexpr size_t mostResults = 5000;
constexpr size_t mostFlowSteps = 1000;

/// `[text](target)` in a message would be a link, and `{0}` a placeholder.
json::Object message(std::string_view text) {
  const std::string literal =
      replaceAll(replaceAll(replaceAll(text, "](", "\\]("), "{", "{{"), "}", "}}");
  return json::Object{{"text", jsonText(literal)}};
}

json::Object location(const std::string& path, unsigned line) {
  constexpr unsigned pastAnyInclude = 1000;
  const unsigned shown = std::max(line, 1U);
  return json::Object{
      {"physicalLocation",
       json::Object{{"artifactLocation", json::Object{{"uri", percentEncoded(path)}}},
                    {"region", json::Object{{"startLine", shown},
                                            {"startColumn", 1},
                                            {"endLine", shown},
                                            {"endColumn", pastAnyInclude}}}}}};
}

/// Those within the repository. The message has the whole chain.
json::Array flowSteps(const std::vector<Step>& chain, const Repository& repository) {
  json::Array steps;
  for (const Step& step : std::span(chain).last(std::min(chain.size(), mostFlowSteps))) {
    const std::optional<std::string> path = repository.pathOf(step.file);
    if (!path)
      continue;
    json::Object place = location(*path, step.line);
    place["message"] =
        message(printable("includes " + (step.target.empty() ? step.spelling : step.target)));
    steps.push_back(json::Object{{"location", std::move(place)}});
  }
  return steps;
}

json::Object result(const Finding& finding, const Repository& repository) {
  const Anchor anchor = repository.anchorOf(finding);
  // GitHub's upload action adds primaryLocationLineHash itself, and warns of any other value.
  json::Object object{{"ruleId", jsonText(finding.rule)},
                      {"level", jsonText(toString(finding.severity))},
                      {"message", message(anchor.lead + finding.fullText())},
                      {"locations", json::Array{location(anchor.path, anchor.line)}},
                      {"partialFingerprints", json::Object{{"incmap/v1", finding.fingerprint}}}};
  if (finding.violation == nullptr)
    return object;
  if (json::Array steps = flowSteps(finding.violation->path.chain, repository); !steps.empty())
    object["codeFlows"] = json::Array{
        json::Object{{"threadFlows", json::Array{json::Object{{"locations", std::move(steps)}}}}}};
  return object;
}

json::Object rule(const Report& report, const std::string& id) {
  constexpr size_t longestDescription = 500; // GitHub takes 1,024, and escaping can double it.
  const std::string whole = printable(describeRule(report, id));
  const std::string description = shortened(whole, longestDescription);
  return json::Object{{"id", jsonText(id)},
                      {"shortDescription", message(description)},
                      {"fullDescription", message(description)},
                      {"help", message(whole + " Run incmap check --all for the whole report.")}};
}

} // namespace

std::string writeSarif(const Report& report, const WriteOptions& options) {
  const Repository repository(report, *options.tree);
  std::vector<Finding> findings = findingsOf(report, Extras::Gaps);
  Diagnostics notifications = report.diagnostics;
  if (const std::string coverage = describeCoverage(report); !coverage.empty())
    notifications.push_back({Severity::Note, coverage});
  if (findings.size() > mostResults) {
    notifications.push_back(
        {Severity::Warning,
         fmt::format("left out {} past GitHub's limit of {}; --format json has them all",
                     counted(findings.size() - mostResults, "finding"), mostResults)});
    findings.resize(mostResults);
  }
  std::set<std::string> rules;
  if (report.docs)
    rules.emplace(staleRule);
  if (report.isolation)
    rules.insert(report.isolation->rules.begin(), report.isolation->rules.end());
  for (const Finding& finding : findings)
    rules.insert(finding.rule);

  json::Object driver{
      {"name", "incmap"},
      {"semanticVersion", options.version},
      {"rules", jsonArray(rules, [&](const std::string& id) { return rule(report, id); })}};
  json::Object invocation{
      // After a successful run, a service closes every alert that the run did not repeat.
      {"executionSuccessful", !report.isIncomplete()},
      {"exitCode", static_cast<int>(report.status())},
      {"toolExecutionNotifications", jsonArray(notifications, [](const Diagnostic& each) {
         return json::Object{
             {"level", jsonText(toString(each.severity))},
             {"message", message(leadOf(each.file, each.line) + printable(each.message))}};
       })}};
  json::Object run{{"tool", json::Object{{"driver", std::move(driver)}}},
                   {"invocations", json::Array{std::move(invocation)}},
                   {"results", jsonArray(findings, [&](const Finding& each) {
                      return result(each, repository);
                    })}};
  return indentedJson(json::Object{{"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
                                   {"version", "2.1.0"},
                                   {"runs", json::Array{std::move(run)}}});
}

} // namespace incmap::inline report
