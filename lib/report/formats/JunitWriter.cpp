// JUnit XML: a failure for each error, an error for what went unchecked, and a pass for each clean
// rule.
#include "report/Repository.h"
#include "report/Summary.h"
#include "report/Unchecked.h"
#include "report/formats/Writers.h"
#include "support/Text.h"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <sstream>

namespace incmap::inline report {
namespace {

class Suite {
public:
  explicit Suite(pugi::xml_node node) : node_(node) {}

  pugi::xml_node addCase(std::string_view rule, std::string_view name) {
    pugi::xml_node test = node_.append_child("testcase");
    test.append_attribute("classname") = printable(rule).c_str();
    test.append_attribute("name") = printable(name).c_str();
    return test;
  }

  /// `outcome` is failure, error or skipped.
  static void conclude(pugi::xml_node test, const char* outcome, std::string_view message,
                       const std::string& text) {
    pugi::xml_node result = test.append_child(outcome);
    result.append_attribute("message") = printable(message).c_str();
    result.text() = text.c_str();
  }

  void count() {
    node_.append_attribute("name") = "incmap";
    for (const auto& [attribute, query] : {std::pair{"tests", "testcase"},
                                           {"failures", "testcase/failure"},
                                           {"errors", "testcase/error"},
                                           {"skipped", "testcase/skipped"}})
      node_.append_attribute(attribute) = node_.select_nodes(query).size();
  }

private:
  pugi::xml_node node_;
};

} // namespace

std::string writeJunit(const Report& report, const WriteOptions& options) {
  const Repository repository(report, *options.tree);
  pugi::xml_document document;
  pugi::xml_node node = document.append_child("testsuites").append_child("testsuite");
  Suite suite(node);
  std::set<std::string> clean;
  if (report.docs)
    clean.emplace(staleRule);
  if (report.isolation)
    clean.insert(report.isolation->rules.begin(), report.isolation->rules.end());

  for (const Finding& finding : findingsOf(report)) {
    const bool fails = finding.severity == Severity::Error;
    if (fails)
      clean.erase(finding.rule);
    // No line in the name: services match tests from run to run by it.
    pugi::xml_node test =
        suite.addCase(finding.rule, fmt::format("{}: {} ({})", finding.file, finding.message,
                                                finding.fingerprint.substr(0, 8)));
    const Anchor anchor = repository.anchorOf(finding);
    test.append_attribute("file") = printable(anchor.path).c_str();
    if (anchor.line != 0)
      test.append_attribute("line") = anchor.line;
    Suite::conclude(test,
                    fails                            ? "failure"
                    : finding.rule == unverifiedRule ? "error"
                                                     : "skipped",
                    finding.message, leadOf(finding.file, finding.line) + finding.fullText());
  }
  for (const std::string& rule : clean)
    suite.addCase(rule, "no errors");

  std::vector<std::string> messages;
  messages.reserve(report.diagnostics.size() + 1);
  for (const Diagnostic& each : report.diagnostics)
    messages.push_back(fmt::format("{}{}: {}", leadOf(each.file, each.line),
                                   toString(each.severity), printable(each.message)));
  if (hasGap(report.diagnostics))
    Suite::conclude(suite.addCase("incmap", "everything was checked"), "error",
                    "something could not be checked", join(messages, "\n"));
  if (const std::string coverage = describeCoverage(report); !coverage.empty())
    messages.push_back(printable(coverage));
  messages.push_back(printable(summaryOf(report)));
  node.append_child("system-out").text() = join(messages, "\n").c_str();
  suite.count();

  std::ostringstream xml;
  document.save(xml, "  ", pugi::format_default, pugi::encoding_utf8);
  return xml.str();
}

} // namespace incmap::inline report
