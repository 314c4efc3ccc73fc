#include "check/Suspicions.h"

#include "check/Rules.h"
#include "isolation/Isolation.h"
#include "isolation/RuleQueries.h"
#include "support/Collections.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace incmap::inline check {
namespace {

auto placeOf(const Violation& violation) {
  return std::tuple(violation.rule, violation.from, violation.to, violation.path.entry.file,
                    violation.path.entry.line);
}

/// Whether the user hears no less from the violation that was seen than from the suspected one.
bool saysAsMuch(const Violation& seen, const Violation& suspected) {
  return seen.severity == Severity::Error || (seen.severity <= suspected.severity &&
                                              (!seen.path.isLatent() || suspected.path.isLatent()));
}

const DoubtedInclude& doubtBehind(const Violation& violation, const WorstCase& worst,
                                  const IncludeGraph& graph, const Policy& policy) {
  const auto idOf = [&](const Step& step) { return graph.find(step.file).value_or(noId); };
  for (const Step& step : violation.path.chain)
    if (const auto doubt = worst.doubts.find({idOf(step), step.line}); doubt != worst.doubts.end())
      return doubt->second;
  for (const Step& step : violation.path.chain)
    if (const auto doubt = worst.reachedThrough.find(idOf(step));
        doubt != worst.reachedThrough.end())
      return doubt->second;
  // The blamed side of a cycle may be sure, and the way back in doubt.
  for (const auto& [directive, doubt] : worst.doubts)
    if (llvm::is_contained(violation.cycle,
                           policy.nameOf(policy.ownerOf(graph.pathOf(doubt.file)))))
      return doubt;
  return worst.doubts.begin()->second;
}

Diagnostic describe(const Violation& violation, const DoubtedInclude& doubt,
                    const IncludeGraph& graph) {
  return {.message = fmt::format("cannot tell whether {} reaches {}{} [{}]: {}", violation.from,
                                 violation.to, violation.cycle.empty() ? "" : " in a cycle",
                                 violation.rule, doubt.reason),
          .file = graph.pathOf(doubt.file),
          .line = doubt.line,
          // A rule that only warns would let the run pass either way. Without a build, every chain
          // is latent, and its severity says nothing.
          .gap = violation.severity == Severity::Error || doubt.gap == Gap::NoBuild ? doubt.gap
                                                                                    : Gap::None};
}

} // namespace

void SuspicionFinder::start(const Copies& copies) {
  const auto isLeak = [&](FileId from, FileId to) {
    return isBanned(from, to, policy_, ownership_);
  };
  if (const std::vector<Guess> guesses = guessTargets(graph_, copies, isLeak); !guesses.empty())
    checkWorstCase(guesses);
}

void SuspicionFinder::checkWorstCase(const std::vector<Guess>& guesses) {
  hasChecked_ = true;
  std::optional<SettledMacros> macros;
  if (graph_.missesHeader())
    macros.emplace(graph_, state_.builds.commands.get(), *state_.buildFiles);
  worst_ = assumeWorst(graph_, guesses, macros ? &*macros : nullptr);
  const IncludeGraph widened = std::move(worst_.graph);
  if (!worst_.doubts.empty())
    violations_ = findViolations(
        widened, policy_, ownership_, baseline_,
        judgeFor(policy_, widened, ownership_, *state_.buildFiles, buildFolders_).get());
}

std::vector<Suspicion> SuspicionFinder::finish(const IsolationFindings& seen) {
  const auto couldBeWorse = [](const Violation& each) {
    return each.path.isLatent() || each.severity != Severity::Error;
  };
  // A condition matters only on a chain that the sources hold.
  if (!hasChecked_ && graph_.missesHeader() &&
      (!seen.unreported.empty() || std::ranges::any_of(seen.violations, couldBeWorse)))
    checkWorstCase({});
  if (violations_.empty())
    return {};

  std::map<decltype(placeOf({})), const Violation*> known;
  for (const Violation& violation : seen.violations)
    known.emplace(placeOf(violation), &violation);
  std::set<decltype(placeOf({}))> impossible;
  std::ranges::transform(seen.impossible, std::inserter(impossible, impossible.end()), placeOf);
  std::vector<Suspicion> suspicions;
  for (Violation& violation : violations_) {
    if (const auto same = known.find(placeOf(violation));
        same != known.end() && saysAsMuch(*same->second, violation))
      continue;
    const DoubtedInclude& doubt = doubtBehind(violation, worst_, graph_, policy_);
    // The solver has already allowed for whatever a missing header may define.
    if (doubt.gap == Gap::UnknownCondition && impossible.contains(placeOf(violation)))
      continue;
    Diagnostic diagnostic = describe(violation, doubt, graph_);
    suspicions.push_back({std::move(violation), std::move(diagnostic)});
  }
  std::ranges::stable_sort(suspicions, {},
                           [](const Suspicion& each) { return each.violation.severity; });
  return suspicions;
}

} // namespace incmap::inline check
