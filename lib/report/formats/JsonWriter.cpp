#include "report/Findings.h"
#include "report/JsonParts.h"
#include "report/Unchecked.h"
#include "report/formats/Writers.h"

namespace incmap::inline report {
namespace {

namespace json = llvm::json;

json::Value jsonCommit(const std::optional<Commit>& commit) {
  return jsonTextOrNull(commit ? commit->hash : "");
}

json::Object withProvenance(json::Object object, const Provenance& provenance) {
  object["since"] = jsonTextOrNull(provenance.since ? toString(*provenance.since) : "");
  object["differences"] = jsonArray(provenance.differences, jsonText);
  object["edits"] = jsonArray(provenance.edits, [](const Location& edit) {
    return json::Object{{"file", jsonText(edit.file)}, {"line", jsonLine(edit.line)}};
  });
  object["commit"] = jsonCommit(provenance.commit);
  return object;
}

json::Object jsonCause(const Cause& cause) {
  return withProvenance(json::Object{{"change", jsonText(toString(cause.change))},
                                     {"file", jsonText(cause.file)},
                                     {"line", jsonLine(cause.line)},
                                     {"spelling", jsonTextOrNull(cause.spelling)},
                                     {"target", jsonTextOrNull(cause.target)},
                                     {"likely", cause.isLikely},
                                     {"other_files", jsonArray(cause.otherFiles, jsonText)},
                                     {"graphs", cause.graphs},
                                     {"baselined", cause.baselined}},
                        cause.provenance);
}

json::Object jsonDependency(const Dependency& dependency) {
  return json::Object{{"from", jsonText(dependency.from)},
                      {"to", jsonText(dependency.to)},
                      {"includes", dependency.includes.size()}};
}

void addDocs(const DocsFindings& docs, json::Object& body) {
  body["docs"] = jsonArray(docs.bases, [](const DocsBasis& basis) {
    return json::Object{{"path", jsonText(basis.docs)},
                        {"doxyfile", jsonTextOrNull(basis.doxyfile)},
                        {"run_folder", jsonTextOrNull(basis.runFolder)},
                        {"doxygen_version", jsonTextOrNull(basis.version)},
                        {"confirmed_by", jsonTextOrNull(basis.confirmedBy)},
                        {"matched_commit", jsonCommit(basis.matchedCommit)}};
  });
  body["graphs"] = jsonArray(docs.graphs, [](const GraphVerdict& graph) {
    return json::Object{{"path", jsonText(graph.path)},
                        {"file", jsonTextOrNull(graph.file)},
                        {"kind", jsonText(toString(graph.kind))},
                        {"verdict", jsonText(toString(graph.verdict))},
                        {"evidence", jsonText(toString(graph.evidence))},
                        {"reason", jsonText(graph.reason)},
                        {"causes", json::Array(graph.causes)},
                        {"only_published", jsonArray(graph.nodes.onlyPublished, jsonTextOrNull)},
                        {"only_expected", jsonArray(graph.nodes.onlyExpected, jsonTextOrNull)},
                        {"baselined", graph.baselined}};
  });
  body["causes"] = jsonArray(docs.causes, jsonCause);
  body["divergences"] = jsonArray(docs.divergences, [](const Divergence& divergence) {
    return json::Object{
        {"kind", jsonText(toString(divergence.kind))}, {"file", jsonText(divergence.file)},
        {"line", jsonLine(divergence.line)},           {"spelling", jsonText(divergence.spelling)},
        {"reason", jsonText(divergence.reason)},       {"remedy", jsonText(divergence.remedy)}};
  });
}

json::Object jsonViolation(const Violation& violation) {
  json::Object object = jsonChain(violation.path);
  object["rule"] = jsonText(violation.rule);
  object["from"] = jsonText(violation.from);
  object["to"] = jsonText(violation.to);
  object["severity"] = jsonText(toString(violation.severity));
  object["reason"] = jsonTextOrNull(violation.reason);
  object["remedy"] = jsonTextOrNull(violation.remedy);
  object["cycle"] = jsonArray(violation.cycle, jsonText);
  object["documented"] = jsonFlag(violation.documented);
  object["baselined"] = violation.baselined;
  if (!violation.mapChain.empty())
    object["map_chain"] = json::Object{{"files", jsonArray(violation.mapChain, jsonText)},
                                       {"proven", violation.isMapChainProven}};
  return withProvenance(std::move(object), violation.provenance);
}

json::Object jsonCut(const BrokenPair& pair) {
  const auto jsonCutStep = [](const CutStep& cut) {
    json::Object object = jsonStep(cut.step);
    object["sources"] = cut.sources;
    object["frees"] = cut.frees;
    return object;
  };
  return json::Object{
      {"rule", jsonText(pair.rule)}, {"from", jsonText(pair.from)},
      {"to", jsonText(pair.to)},     {"compiled", pair.compiled},
      {"minimal", pair.minimal},     {"directives", jsonArray(pair.cut, jsonCutStep)}};
}

void addIsolation(const IsolationFindings& isolation, json::Object& body) {
  body["violations"] = jsonArray(isolation.violations, jsonViolation);
  body["diagrams"] = jsonArray(isolation.diagrams, [](const DiagramFault& fault) {
    return withProvenance(json::Object{{"rule", jsonText(fault.rule)},
                                       {"file", jsonText(fault.file)},
                                       {"line", jsonLine(fault.line)},
                                       {"change", jsonText(toString(fault.kind))},
                                       {"from", jsonText(fault.from)},
                                       {"to", jsonTextOrNull(fault.to)},
                                       {"baselined", fault.baselined}},
                          fault.provenance);
  });
  body["cuts"] = jsonArray(isolation.brokenPairs, jsonCut);
  body["components"] = jsonArray(isolation.components, [&](const ComponentSummary& component) {
    return json::Object{
        {"name", jsonText(component.name)},
        {"files", component.files.size()},
        {"uncompiled", isolation.fromMaps ? json::Value(nullptr) : component.uncompiled}};
  });
  body["dependencies"] = jsonArray(isolation.dependencies, jsonDependency);
}

json::Object jsonInput(const InputChange& input, const ChangeFindings& change) {
  json::Array lines;
  const auto add = [&](const std::vector<Step>& steps, const std::vector<uint64_t>& bytes,
                       int64_t sign) {
    for (size_t index = 0; index < steps.size(); ++index)
      lines.push_back(json::Object{{"file", jsonText(steps[index].file)},
                                   {"line", steps[index].line},
                                   {"bytes", sign * static_cast<int64_t>(bytes[index])}});
  };
  add(change.addedIncludes, input.added, 1);
  add(change.removedIncludes, input.removed, -1);
  return json::Object{
      {"before", input.before}, {"after", input.after}, {"includes", std::move(lines)}};
}

void addChange(const ChangeFindings& change, json::Object& body) {
  json::Array resolved = jsonArray(change.resolvedViolations, jsonViolation);
  for (const Cause& cause : change.resolvedCauses) {
    json::Object object = jsonCause(cause);
    object["rule"] = jsonText(staleRule);
    resolved.push_back(std::move(object));
  }
  body["resolved"] = std::move(resolved);
  if (change.input)
    body["cost"] = jsonInput(*change.input, change);
  const auto jsonReach = [](const ReachChange& each) {
    return json::Object{{"from", jsonText(each.from)},
                        {"to", jsonText(each.to)},
                        {"before", each.before},
                        {"after", each.after}};
  };
  const auto jsonWeakening = [](const Diagnostic& each) { return jsonText(each.message); };
  body["base"] =
      json::Object{{"revision", jsonText(change.revision)},
                   {"commit", change.commit},
                   {"added_includes", jsonArray(change.addedIncludes, jsonStep)},
                   {"removed_includes", jsonArray(change.removedIncludes, jsonStep)},
                   {"added_dependencies", jsonArray(change.addedDependencies, jsonDependency)},
                   {"removed_dependencies", jsonArray(change.removedDependencies, jsonDependency)},
                   {"reach", jsonArray(change.reach, jsonReach)},
                   {"weakenings", jsonArray(change.weakenings, jsonWeakening)}};
}

} // namespace

std::string writeJson(const Report& report, const WriteOptions& /*options*/) {
  const DocsFindings noDocs;
  const IsolationFindings noRules;
  json::Object body;
  json::Array checked;
  if (report.docs)
    checked.push_back("docs");
  if (report.isolation)
    checked.push_back("isolation");
  body["checked"] = std::move(checked);
  body["status"] = static_cast<int>(report.status());
  if (report.command != "audit")
    addDocs(report.docs ? *report.docs : noDocs, body);
  addIsolation(report.isolation ? *report.isolation : noRules, body);
  body["base"] = nullptr;
  body["cost"] = nullptr;
  body["resolved"] = json::Array();
  if (report.change)
    addChange(*report.change, body);
  body["units"] = nullptr;
  if (const auto& units = report.units)
    body["units"] = json::Object{{"total", units->total},
                                 {"skipped", units->skipped},
                                 {"incomplete", units->unchecked},
                                 {"missing_headers", units->missingHeaders}};
  body["fixed"] = jsonArray(report.fixed, [](const BaselineEntry& entry) {
    return json::Object{{"rule", jsonText(entry.isViolation ? entry.kind : staleRule)},
                        {"from", jsonTextOrNull(entry.from)},
                        {"to", jsonTextOrNull(entry.to)},
                        {"file", jsonText(entry.file)},
                        {"target", jsonTextOrNull(entry.target)}};
  });
  body["unchecked"] = jsonArray(omissionsOf(report), [](const Omission& omission) {
    return json::Object{{"kind", jsonText(omission.kind)},
                        {"reason", jsonText(omission.reason)},
                        {"files", jsonArray(omission.files, jsonText)},
                        {"incomplete", omission.isGap}};
  });
  return jsonDocument(report.command, std::move(body), report.diagnostics);
}

} // namespace incmap::inline report
