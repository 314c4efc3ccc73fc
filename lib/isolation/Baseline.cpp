#include "isolation/Baseline.h"

#include "support/Error.h"
#include "support/Json.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline isolation {
namespace {

constexpr std::string_view formatName = "incmap-baseline";
constexpr int64_t formatVersion = 2; // Written only if an entry has a digest, which 1 lacks.
constexpr std::string_view remedy = "restore it, or delete it and run incmap baseline";

constexpr const char* dependencySection = "dependencies";

constexpr const char* sectionOf(bool isViolation) {
  return isViolation ? "violations" : "causes";
}

std::string jsonString(const std::string& text) {
  return compactJson(jsonText(text));
}

std::optional<std::string> inAnyBuild(const std::string& file,
                                      const std::vector<std::string>& buildFolders) {
  for (const std::string& folder : buildFolders)
    if (isUnder(file, folder))
      return joinPath(anyBuildFolder, shortenPath(file, folder));
  return std::nullopt;
}

std::string fieldOf(const llvm::json::Value& item, const char* key, const char* section,
                    const std::string& path) {
  const auto value =
      item.getAsObject() != nullptr ? item.getAsObject()->getString(key) : std::nullopt;
  if (!value)
    fail(path, "an item of \"{}\" has no \"{}\"; {}", section, key, remedy);
  return value->str();
}

const llvm::json::Array& sectionIn(const llvm::json::Object& top, const char* section,
                                   const std::string& path) {
  const llvm::json::Array* items = top.getArray(section);
  if (items == nullptr)
    fail(path, "has no \"{}\" list; {}", section, remedy);
  return *items;
}

std::string pairText(const std::string& rule, const std::string& from, const std::string& to) {
  return fmt::format(R"("rule": {}, "from": {}, "to": {})", jsonString(rule), jsonString(from),
                     jsonString(to));
}

std::string sectionText(const char* section, const std::vector<std::string>& lines) {
  return fmt::format(",\n  \"{}\": [{}\n  ]", section, join(lines, ","));
}

} // namespace

bool Baseline::knowsDependenciesOf(const std::string& rule) const {
  const auto first = dependencies.lower_bound({rule, "", ""});
  return first != dependencies.end() && first->rule == rule;
}

BaselineEntry baselineEntryOf(const Violation& violation,
                              const std::vector<std::string>& buildFolders) {
  const Step& entry = violation.path.entry;
  // Where a header outside the project lies differs from machine to machine.
  const std::string file(isAbsolute(entry.file) ? nameOf(entry.file) : entry.file);
  const bool isOutside = entry.target.empty() || isAbsolute(entry.target);
  const std::string& target = isOutside ? entry.spelling : entry.target;
  return {true,
          printable(inAnyBuild(entry.file, buildFolders).value_or(file)),
          printable(inAnyBuild(entry.target, buildFolders).value_or(target)),
          violation.rule,
          violation.from,
          violation.to};
}

BaselineEntry baselineEntryOf(const DiagramFault& fault) {
  return {true,       printable(fault.file), std::string(toString(fault.kind)),
          fault.rule, printable(fault.from), printable(fault.to)};
}

BaselineEntry baselineEntryOfFile(const std::string& file) {
  return {.file = printable(file), .target = "", .kind = std::string(unassignedRule)};
}

std::string describeEntry(const BaselineEntry& entry) {
  return fmt::format("{}{}{} [{}]", entry.file, entry.target.empty() ? "" : " -> ", entry.target,
                     entry.kind);
}

Baseline parseBaseline(std::string_view text, const std::string& path) {
  const llvm::json::Object top = parseVersionedJson(text, path, formatName, formatVersion, remedy);
  Baseline baseline;
  for (const bool isViolation : {true, false}) {
    for (const llvm::json::Value& item : sectionIn(top, sectionOf(isViolation), path)) {
      const auto field = [&](const char* key) {
        return fieldOf(item, key, sectionOf(isViolation), path);
      };
      // Keys are printable, but a stored one may hold characters that are not.
      baseline.entries.insert(
          {isViolation, printable(field("file")), printable(field("target")),
           field(isViolation ? "rule" : "change"), isViolation ? field("from") : "",
           isViolation ? field("to") : "",
           item.getAsObject() != nullptr && item.getAsObject()->get("digest") != nullptr
               ? field("digest")
               : ""});
    }
  }
  if (top.get(dependencySection) == nullptr)
    return baseline;
  for (const llvm::json::Value& item : sectionIn(top, dependencySection, path)) {
    const auto field = [&](const char* key) { return fieldOf(item, key, dependencySection, path); };
    baseline.dependencies.insert({field("rule"), field("from"), field("to")});
  }
  return baseline;
}

std::string writeBaseline(const Baseline& baseline) {
  const bool hasDigests = std::ranges::any_of(
      baseline.entries, [](const BaselineEntry& entry) { return !entry.digest.empty(); });
  std::string text = fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {}", formatName,
                                 hasDigests ? formatVersion : 1);
  for (const bool isViolation : {true, false}) {
    std::vector<std::string> lines;
    for (const BaselineEntry& entry : baseline.entries) {
      if (entry.isViolation != isViolation)
        continue;
      std::string rest = isViolation ? pairText(entry.kind, entry.from, entry.to)
                                     : "\"change\": " + jsonString(entry.kind);
      if (!entry.digest.empty())
        rest += ", \"digest\": " + jsonString(entry.digest);
      lines.push_back(fmt::format("\n    {{\"file\": {}, \"target\": {}, {}}}",
                                  jsonString(entry.file), jsonString(entry.target), rest));
    }
    text += sectionText(sectionOf(isViolation), lines);
  }
  std::vector<std::string> lines;
  lines.reserve(baseline.dependencies.size());
  for (const WantedDependency& each : baseline.dependencies)
    lines.push_back("\n    {" + pairText(each.rule, each.from, each.to) + "}");
  if (!lines.empty())
    text += sectionText(dependencySection, lines);
  return text + "\n}\n";
}

} // namespace incmap::inline isolation
