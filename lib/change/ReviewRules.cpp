#include "change/ReviewRules.h"

#include "support/Collections.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline change {
namespace {

using Pair = std::pair<std::string, std::string>;

std::vector<Dependency> onlyIn(const IsolationFindings& one, const IsolationFindings& other) {
  std::set<Pair> known;
  for (const Dependency& each : other.dependencies)
    known.emplace(each.from, each.to);
  std::vector<Dependency> found = one.dependencies;
  std::erase_if(found,
                [&](const Dependency& each) { return known.contains({each.from, each.to}); });
  return found;
}

std::vector<ReachChange> compareReach(const std::vector<Extent>& before,
                                      const std::vector<Extent>& after) {
  std::map<Pair, std::array<std::set<std::string>, 2>> sources;
  for (const auto& [side, extents] : {std::pair{0U, &before}, {1U, &after}})
    for (const Extent& extent : *extents)
      sources[{extent.violation.from, extent.violation.to}][side].insert(
          extent.compiledSources.begin(), extent.compiledSources.end());
  std::vector<ReachChange> changes;
  for (const auto& [pair, sides] : sources)
    if (sides[0].size() != sides[1].size())
      changes.push_back({pair.first, pair.second, sides[0].size(), sides[1].size()});
  return changes;
}

/// A chain that is only written has the severity of a latent one, whatever else is compiled.
void softenToLatent(Violation& violation, const Extent& extent, const ViolationChange& change,
                    const Policy& policy) {
  const Rule& rule = *std::ranges::find(policy.rules, violation.rule, &Rule::name);
  const bool isUnconditional =
      std::ranges::any_of(change.gainedSources, [&](const std::string& source) {
        return extent.starts.contains(source) && extent.starts.at(source).empty();
      });
  if (const Reporting latent = isUnconditional ? rule.unbuilt : rule.latent)
    violation.severity = std::max(violation.severity, *latent);
  else
    violation.provenance = {.since = Since::Same};
}

/// Shows the chain of a source that the change brought in, and first the edit that lies on it.
void showNewChain(Violation& violation, const Extents& extents, const ViolationChange& change) {
  if (change.before == nullptr || change.gainedSources.empty())
    return;
  if (std::optional<NamedChain> chain = extents.chainIn(change.gainedSources.front(), violation)) {
    violation.path.chain = std::move(chain->chain);
    violation.path.condition = std::move(chain->condition);
  }
}

void putChainFirst(Violation& violation) {
  std::ranges::stable_partition(violation.provenance.edits, [&](const Location& edit) {
    return std::ranges::any_of(violation.path.chain, [&](const Step& step) {
      return step.file == edit.file && step.line == edit.line;
    });
  });
}

} // namespace

void reviewRules(const RuledGraph& before, const RuledGraph& after, const Renames& renames,
                 const SourceEdits& edits, ChangeFindings& change) {
  // A latent chain that the rules leave out is still no new one when it comes to be compiled.
  std::vector<Violation> known = before.findings.violations;
  llvm::append_range(known, before.findings.unreported);
  const Renames none;
  const Extents old(before.graph, before.policy, before.ownership, renames, known);
  const Extents now(after.graph, after.policy, after.ownership, none, after.findings.violations);
  const std::vector<ViolationChange> changes = compareViolations(old.all(), now.all());

  std::set<const Extent*> remaining;
  for (size_t index = 0; index < changes.size(); ++index) {
    const ViolationChange& each = changes[index];
    Violation& violation = after.findings.violations[index];
    remaining.insert(each.before);
    violation.provenance = {.since = each.since, .differences = each.differences};
    if (violation.provenance.isOld())
      continue;
    violation.provenance.edits = edits.behind(now.all()[index], each);
    showNewChain(violation, now, each);
    putChainFirst(violation);
    if (each.isWorseIfBuilt)
      softenToLatent(violation, now.all()[index], each, after.policy);
  }
  for (const Extent& extent : std::span(old.all()).first(before.findings.violations.size()))
    if (!remaining.contains(&extent))
      change.resolvedViolations.emplace_back(extent.violation).path.entry.file = extent.file;
  std::set<BaselineEntry> oldFaults;
  for (const DiagramFault& fault : before.findings.diagrams)
    oldFaults.insert(baselineEntryOf(fault));
  for (DiagramFault& fault : after.findings.diagrams)
    fault.provenance.since = oldFaults.contains(baselineEntryOf(fault)) ? Since::Same : Since::New;
  change.reach = compareReach(old.all(), now.all());
  change.addedDependencies = onlyIn(after.findings, before.findings);
  change.removedDependencies = onlyIn(before.findings, after.findings);
}

Baseline withCyclesOf(const IsolationFindings& base, Baseline baseline) {
  baseline.dependencies.insert(base.wanted.begin(), base.wanted.end());
  for (const std::vector<Violation>* violations : {&base.violations, &base.unreported})
    for (const Violation& violation : *violations)
      if (!violation.cycle.empty())
        baseline.entries.insert(baselineEntryOf(violation, {}));
  return baseline;
}

Baseline renamed(const Baseline& baseline, const Renames& renames) {
  std::map<std::string, std::string> names; // As a baseline spells them.
  for (const auto& [before, after] : renames.byOldName())
    names.emplace(printable(before), printable(after));
  Baseline moved{{}, baseline.dependencies};
  for (BaselineEntry entry : baseline.entries) {
    for (std::string* name : {&entry.file, &entry.target})
      if (const auto found = names.find(*name); found != names.end() && entry.isViolation)
        *name = found->second;
    moved.entries.insert(std::move(entry));
  }
  return moved;
}

} // namespace incmap::inline change
