#include "report/JsonParts.h"

#include <algorithm>
#include <map>

namespace incmap::inline report {

namespace json = llvm::json;

json::Value jsonLine(unsigned line) {
  return line == 0 ? json::Value(nullptr) : json::Value(line);
}

json::Value jsonFlag(std::optional<bool> flag) {
  return flag ? json::Value(*flag) : json::Value(nullptr);
}

json::Object jsonStep(const Step& step) {
  return json::Object{{"file", jsonTextOrNull(step.file)},
                      {"line", jsonLine(step.line)},
                      {"spelling", jsonTextOrNull(step.spelling)},
                      {"target", jsonTextOrNull(step.target)},
                      {"condition", jsonTextOrNull(step.condition)}};
}

json::Object jsonChain(const NamedChain& path) {
  json::Object object = jsonStep(path.entry);
  object["condition"] = jsonTextOrNull(path.condition);
  object["compiled"] = jsonFlag(path.compiled);
  object["sources"] = jsonArray(path.sources, jsonText);
  object["builds"] = jsonArray(path.builds, jsonText);
  const auto jsonLink = [](const Step& step) {
    json::Object link = jsonStep(step);
    link["guessed"] = step.guessed;
    return link;
  };
  object["chain"] = path.chain.empty() ? json::Value(nullptr) : jsonArray(path.chain, jsonLink);
  object["guessed"] = std::ranges::any_of(path.chain, &Step::guessed);
  object["witness"] =
      path.witness.flags ? jsonArray(*path.witness.flags, jsonText) : json::Value(nullptr);
  object["depends_on"] = jsonArray(path.witness.dependsOn, jsonText);
  return object;
}

std::string jsonDocument(std::string_view command, json::Object body,
                         const Diagnostics& diagnostics) {
  body["schema"] = 1;
  body["command"] = jsonText(command);
  body["diagnostics"] = jsonArray(diagnostics, [](const Diagnostic& each) {
    return json::Object{{"severity", jsonText(toString(each.severity))},
                        {"message", jsonText(each.message)},
                        {"file", jsonTextOrNull(each.file)},
                        {"line", jsonLine(each.line)},
                        {"details", jsonArray(each.details, jsonText)},
                        {"incomplete", each.gap != Gap::None}};
  });
  return indentedJson(std::move(body));
}

std::string jsonFailure(std::string_view command, const Diagnostic& error) {
  static const std::multimap<std::string_view, const char*> lists{
      {"check", "graphs"},     {"check", "causes"},     {"check", "divergences"},
      {"check", "violations"}, {"audit", "violations"}, {"graph", "edges"},
      {"check", "unchecked"},  {"audit", "unchecked"},  {"show", "graphs"},
      {"check", "resolved"},   {"audit", "resolved"},   {"diff", "graphs"},
      {"why", "chains"},       {"cut", "removals"},     {"cut", "verified_by"},
      {"cost", "headers"},     {"cost", "includes"}};
  json::Object body;
  for (auto [list, end] = lists.equal_range(command); list != end; ++list)
    body[list->second] = json::Array();
  return jsonDocument(command, std::move(body), {error});
}

} // namespace incmap::inline report
