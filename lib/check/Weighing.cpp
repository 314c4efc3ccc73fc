#include "check/Weighing.h"

#include "cost/Gains.h"
#include "isolation/Chains.h"
#include "project/NamedFiles.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline check {
namespace {

FileSizes sizesOf(const IncludeGraph& graph, const State& state) {
  const FileCache& files = *state.buildFiles;
  FileSizes sizes;
  for (const FileId file : graph.files.ids())
    sizes.add(graph.isCompiled(file)
                  ? files.tree().status(joinPath(files.root(), graph.pathOf(file))).size
                  : 0);
  return sizes;
}

NamedChain describeGain(const IncludeGraph& graph, FileId file, const Gain& gain) {
  NamedChain path;
  path.compiled = true;
  for (const IncludeId id : gain.chain)
    path.chain.push_back(describeInclude(graph, id));
  path.entry = path.chain.empty() ? Step{graph.pathOf(file), 0, "", "", ""} : path.chain.back();
  std::vector<std::string> sources;
  for (const UnitId unit : gain.units) {
    sources.push_back(graph.pathOf(graph.units[unit].source));
    path.builds.push_back(graph.builds[graph.units[unit].build]);
  }
  sortUnique(sources);
  sortUnique(path.builds);
  path.sources = SharedList<std::string>(std::move(sources));
  return path;
}

Violation breachOf(const Rule& rule, double budget, const InputChange& input) {
  Violation violation{rule.name, "", "", input.largest, rule.severity, rule.reason};
  violation.provenance.since = Since::New;
  violation.excess = fmt::format(
      "the change adds {} to the build's input, or {}, and the budget is {}%; this {} adds {}",
      byteSize(input.after - input.before), percentage(input.after - input.before, input.before),
      budget, input.largest.entry.line != 0 ? "line" : "file", byteSize(input.largestBytes));
  return violation;
}

} // namespace

State withWholeInput(State state) {
  state.hasWholeInput = true;
  state.builds.savedGraphs.clear();
  state.builds.ownGraph.reset();
  return state;
}

Costs weighGraph(const IncludeGraph& graph, const State& state, const Workers& workers,
                 const std::vector<FileId>& named) {
  return findCosts(graph, sizesOf(graph, state), named, workers);
}

Costs weighState(const ProjectSpec& project, const State& state, const Services& services) {
  Listener nobody; // The state's own scan has told all there is.
  const StateGraph whole =
      graphOf(project, withWholeInput(state), {}, {services.workers, services.git, nobody});
  return weighGraph(whole.graph(), state, services.workers);
}

CostFindings checkCosts(const std::vector<std::string>& names, const ProjectSpec& project,
                        const State& state, const Services& services) {
  // A file that no unit reads has an answer too, and only the uncompiled graph knows of it.
  const State whole = withWholeInput(state);
  StateGraph found = names.empty() ? graphOf(project, whole, {}, services)
                                   : graphForQuestion(project, whole, {}, services);
  std::vector<FileId> named;
  for (const std::string& name : names) {
    const FileSet files = filesNamed(name, found.graph(), project);
    for (const FileId file : files.ids())
      if (files[file])
        named.push_back(file);
  }
  sortDiagnostics(found.diagnostics);
  return {weighGraph(found.graph(), state, services.workers, named), std::move(found.diagnostics)};
}

InputChange weighChange(const WeighedState& before, const WeighedState& after,
                        const Renames& renames, const ChangeFindings& change,
                        const Workers& workers) {
  const SizedGraph then{before.whole, sizesOf(before.whole, before.state)};
  const SizedGraph now{after.whole, sizesOf(after.whole, after.state)};
  Gains gains;
  Gains losses;
  workers.runBoth(
      [&] {
        gains = findGains(then, now, [&](const std::string& name) { return renames.before(name); });
      },
      [&](const Workers&) {
        losses = findGains(now, then, [&](const std::string& name) { return renames.after(name); });
      });

  InputChange input{.before = losses.input, .after = gains.input};
  for (const Step& step : change.addedIncludes)
    input.added.push_back(gains.bytesAt(now.graph.find(step.file), step.line));
  for (const Step& step : change.removedIncludes)
    input.removed.push_back(losses.bytesAt(then.graph.find(renames.before(step.file)), step.line));
  if (const auto largest = std::ranges::max_element(
          gains.byLine, {}, [](const auto& each) { return each.second.bytes; });
      largest != gains.byLine.end()) {
    input.largest = describeGain(now.graph, largest->first.first, largest->second);
    input.largestBytes = largest->second.bytes;
  }
  return input;
}

void applyBudgets(Report& report, const Policy& policy) {
  if (!report.change || !report.isolation)
    return;
  const std::optional<InputChange>& input = report.change->input;
  for (const Rule& rule : policy.rules) {
    if (!rule.growth)
      continue;
    if (!input)
      report.diagnostics.push_back(
          {.message = fmt::format("the rule {} needs compile commands to weigh the change; name a "
                                  "build with -p",
                                  rule.name),
           .file = policy.path,
           .line = rule.line,
           .gap = Gap::NoBuild});
    else if (input->after > input->before &&
             100 * static_cast<double>(input->after - input->before) >
                 *rule.growth * static_cast<double>(input->before))
      report.isolation->violations.push_back(breachOf(rule, *rule.growth, *input));
  }
  sortDiagnostics(report.diagnostics);
}

} // namespace incmap::inline check
