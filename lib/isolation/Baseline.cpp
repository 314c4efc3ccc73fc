#include "isolation/Baseline.h"

#include "support/Error.h"
#include "support/Json.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap {
namespace {

constexpr std::string_view formatName = "incmap-baseline";
constexpr int64_t formatVersion = 1;
constexpr std::string_view remedy = "restore it, or delete it and run incmap baseline";

constexpr const char* sectionOf(bool isViolation) {
  return isViolation ? "violations" : "causes";
}

std::string jsonString(const std::string& text) {
  return compactJson(jsonText(text));
}

} // namespace

BaselineEntry baselineEntryOf(const Violation& violation) {
  const Step& entry = violation.path.entry;
  // Where a header outside the project lies differs from machine to machine.
  const bool isOutside = entry.target.empty() || isAbsolute(entry.target);
  return {true,
          printable(isAbsolute(entry.file) ? nameOf(entry.file) : entry.file),
          printable(isOutside ? entry.spelling : entry.target),
          violation.rule,
          violation.from,
          violation.to};
}

Baseline parseBaseline(std::string_view text, const std::string& path) {
  const llvm::json::Object top = parseVersionedJson(text, path, formatName, formatVersion, remedy);
  Baseline baseline;
  for (const bool isViolation : {true, false}) {
    const llvm::json::Array* section = top.getArray(sectionOf(isViolation));
    if (section == nullptr)
      fail(path, "has no \"{}\" list; {}", sectionOf(isViolation), remedy);
    for (const llvm::json::Value& item : *section) {
      const auto field = [&](const char* key) {
        const auto value =
            item.getAsObject() != nullptr ? item.getAsObject()->getString(key) : std::nullopt;
        if (!value)
          fail(path, "an item of \"{}\" has no \"{}\"; {}", sectionOf(isViolation), key, remedy);
        return value->str();
      };
      // Keys are printable, but a stored one may hold characters that are not.
      baseline.insert({isViolation, printable(field("file")), printable(field("target")),
                       field(isViolation ? "rule" : "change"), isViolation ? field("from") : "",
                       isViolation ? field("to") : ""});
    }
  }
  return baseline;
}

std::string writeBaseline(const Baseline& baseline) {
  std::string text =
      fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {}", formatName, formatVersion);
  for (const bool isViolation : {true, false}) {
    std::vector<std::string> lines;
    for (const BaselineEntry& entry : baseline) {
      if (entry.isViolation != isViolation)
        continue;
      const std::string rest =
          isViolation ? fmt::format(R"("rule": {}, "from": {}, "to": {})", jsonString(entry.kind),
                                    jsonString(entry.from), jsonString(entry.to))
                      : "\"change\": " + jsonString(entry.kind);
      lines.push_back(fmt::format("\n    {{\"file\": {}, \"target\": {}, {}}}",
                                  jsonString(entry.file), jsonString(entry.target), rest));
    }
    text += fmt::format(",\n  \"{}\": [{}\n  ]", sectionOf(isViolation), join(lines, ","));
  }
  return text + "\n}\n";
}

} // namespace incmap
