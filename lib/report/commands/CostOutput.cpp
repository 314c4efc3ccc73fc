#include "report/commands/CostOutput.h"

#include "report/Console.h"
#include "report/JsonParts.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline report {
namespace {

constexpr size_t mostCostRows = 10;

std::string labelOf(const HeaderCost& header) {
  return header.file;
}

std::string labelOf(const IncludeCost& include) {
  return fmt::format("{} {}", locationOf(include.file, include.line), include.spelling);
}

template <typename Row>
void writeRanking(std::string_view title, std::string_view noun, const std::vector<Row>& rows,
                  uint64_t total, Console& console) {
  if (rows.empty())
    return;
  console.gap();
  console.heading(fmt::format("{:>9} {:>6} {:>6}  {}", "saves", "share", "units", title));
  for (const Row& row : std::span(rows).first(console.shown(rows.size(), mostCostRows)))
    console.line(fmt::format("{:>9} {:>6} {:>6}  {}", byteSize(row.bytes),
                             percentage(row.bytes, total), row.units, labelOf(row)));
  console.folded(rows.size(), mostCostRows, noun, "  ");
}

void writeNamedFile(const HeaderCost& header, const std::vector<std::string>& sources,
                    const Costs& costs, Console& console) {
  console.gap();
  if (sources.empty()) {
    console.heading(header.file + ": no given build reads it");
    return;
  }
  console.heading(fmt::format("{}: a change to it compiles {} of {} again", header.file,
                              header.units, counted(costs.units, "unit")));
  for (const std::string& source :
       std::span(sources).first(console.shown(sources.size(), mostCostRows)))
    console.line("  " + source);
  console.folded(sources.size(), mostCostRows, "more source", "  ");
  if (header.bytes > 0)
    console.line(fmt::format("If nothing included it, they would read {} less, or {} of the input.",
                             byteSize(header.bytes), percentage(header.bytes, costs.bytes)));
  std::vector<IncludeCost> own = costs.includes;
  std::erase_if(own, [&](const IncludeCost& each) { return each.file != header.file; });
  writeRanking("without this line of it", "more include", own, costs.bytes, console);
}

} // namespace

std::string costsAsText(const Costs& costs, const WriteOptions& options) {
  Console console(options);
  for (const HeaderCost& header : costs.headers)
    if (header.sources)
      writeNamedFile(header, *header.sources, costs, console);
  if (console.text().empty()) {
    writeRanking("if nothing included this header", "more header", costs.headers, costs.bytes,
                 console);
    writeRanking("without this one line", "more include", costs.includes, costs.bytes, console);
  }
  console.gap();
  console.line(fmt::format("The input of {} is {}. Bytes are not seconds: time the build too.",
                           counted(costs.units, "unit"), byteSize(costs.bytes)));
  if (!costs.includes.empty())
    console.line("incmap cut --costliest N says which of the costliest lines can go.");
  return console.text();
}

std::string costsAsJson(const CostFindings& findings) {
  using llvm::json::Object;
  const auto jsonHeader = [](const HeaderCost& header) {
    Object object{
        {"file", jsonText(header.file)}, {"units", header.units}, {"bytes", header.bytes}};
    if (header.sources)
      object["sources"] = jsonArray(*header.sources, jsonText);
    return object;
  };
  const auto jsonInclude = [](const IncludeCost& include) {
    return Object{{"file", jsonText(include.file)},
                  {"line", include.line},
                  {"target", jsonTextOrNull(include.target)},
                  {"units", include.units},
                  {"bytes", include.bytes}};
  };
  const Costs& costs = findings.costs;
  return jsonDocument("cost",
                      Object{{"bytes", costs.bytes},
                             {"units", costs.units},
                             {"headers", jsonArray(costs.headers, jsonHeader)},
                             {"includes", jsonArray(costs.includes, jsonInclude)}},
                      findings.diagnostics);
}

} // namespace incmap::inline report
