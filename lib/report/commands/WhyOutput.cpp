#include "report/commands/WhyOutput.h"

#include "report/Console.h"
#include "report/JsonParts.h"
#include "report/SourceLines.h"

#include <fmt/format.h>

namespace incmap::inline report {

std::string chainsAsText(const std::vector<NamedChain>& chains, const std::string& from,
                         const std::string& to, const std::string& root,
                         const WriteOptions& options) {
  constexpr size_t most = 5;
  Console console(options);
  if (chains.empty())
    console.line(fmt::format("no path from {} to {}", from, to));
  SourceLines sources(*options.tree, root);
  for (const NamedChain& found : std::span(chains).first(console.shown(chains.size(), most))) {
    console.gap();
    console.heading(fmt::format("{} {} {}: {}", from, found.isLatent() ? "can reach" : "reaches",
                                to, circumstancesOf(found, true)));
    for (const Step& step : found.chain) {
      const std::string source = sources.at(step.file, step.line);
      console.line(
          fmt::format("  {}: {}{}", locationOf(step.file, step.line),
                      source.empty() && step.line != 0 ? "includes " + step.spelling : source,
                      step.condition.empty() ? "" : "  when " + step.condition));
    }
    const Step& last = found.chain.back();
    console.line("  " + (last.target.empty() ? last.spelling + " (not found)" : last.target));
    for (const std::string& proviso : provisosOf(found))
      console.line("  " + proviso);
  }
  console.folded(chains.size(), most, "more chain");
  return console.text();
}

std::string chainsAsJson(const std::vector<NamedChain>& chains, const Diagnostics& diagnostics) {
  return jsonDocument("why", llvm::json::Object{{"chains", jsonArray(chains, jsonChain)}},
                      diagnostics);
}

} // namespace incmap::inline report
