#include "isolation/Isolation.h"

#include "isolation/Chains.h"
#include "isolation/Cuts.h"
#include "isolation/Cycles.h"
#include "isolation/Diagrams.h"
#include "isolation/FileCycles.h"
#include "isolation/PossibleChains.h"
#include "isolation/RuleQueries.h"
#include "support/Collections.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>
#include <map>

namespace incmap::inline isolation {
namespace {

struct QueryResult {
  RuleQuery ruleQuery;
  Reach reach;
  std::vector<Crossing> crossings;
  bool hadImpossible = false;
  Blame blame = {};                       // For `acyclic` between components.
  std::vector<FileCycle> fileCycles = {}; // Between files: one for each crossing.
};

/// Leaves crossings only where a dependency is to blame for a cycle.
void keepCycleClosers(std::vector<QueryResult>& all, const Rule& rule, const Policy& policy,
                      const Baseline& baseline, std::set<WantedDependency>& wanted) {
  using Standing = ComponentEdge::Standing;
  std::set<WantedDependency> blamed;
  for (const BaselineEntry& entry : baseline.entries)
    if (entry.isViolation)
      blamed.insert({entry.kind, entry.from, entry.to});
  const auto nameOf = [&](const QueryResult& step) {
    return WantedDependency{rule.name, policy.nameOf(step.ruleQuery.from), step.ruleQuery.toName};
  };
  const bool knowsWanted = baseline.knowsDependenciesOf(rule.name);
  const auto standingOf = [&](const WantedDependency& name) {
    if (blamed.contains(name))
      return Standing::Blamed;
    return !knowsWanted || baseline.dependencies.contains(name) ? Standing::Wanted : Standing::New;
  };

  std::vector<QueryResult*> steps;
  std::vector<ComponentEdge> edges;
  for (QueryResult& step : all) {
    if (step.ruleQuery.rule != &rule || step.crossings.empty())
      continue;
    steps.push_back(&step);
    edges.push_back(
        {step.ruleQuery.from, step.ruleQuery.to,
         static_cast<size_t>(std::ranges::count_if(step.crossings, &Crossing::compiled)),
         step.crossings.size(), standingOf(nameOf(step))});
  }
  std::vector<Blame> blames = blameCycles(edges);
  for (size_t index = 0; index < steps.size(); ++index) {
    QueryResult& step = *steps[index];
    step.blame = std::move(blames[index]);
    if (step.blame.wayBack.empty()) {
      step.crossings.clear();
      wanted.insert(nameOf(step));
    }
  }
}

/// Leaves only the includes that are to blame for a cycle between files or stems.
void keepFileCycleClosers(std::vector<QueryResult>& all, const Rule& rule,
                          const IncludeGraph& graph, const Ownership& ownership,
                          const Baseline& baseline, std::set<WantedDependency>& wanted) {
  const auto results = llvm::make_filter_range(
      all, [&](const QueryResult& each) { return each.ruleQuery.rule == &rule; });
  std::vector<IncludeId> possible;
  for (const QueryResult& result : results)
    llvm::append_range(possible, result.reach.written);
  sortUnique(possible);
  const auto cycles = blameFileCycles(possible, rule, graph, ownership, baseline, wanted);
  const auto isWanted = [&](IncludeId id) { return !cycles.contains(id); };
  for (QueryResult& result : results) {
    std::erase_if(result.reach.written, isWanted);
    for (Routes& routes : result.reach.compiled)
      std::erase_if(routes.includes, isWanted);
    std::erase_if(result.reach.compiled, [](const Routes& each) { return each.includes.empty(); });
    std::erase_if(result.crossings, [&](const Crossing& each) { return isWanted(each.directive); });
    for (const Crossing& crossing : result.crossings)
      result.fileCycles.push_back(cycles.at(crossing.directive));
  }
}

std::vector<QueryResult> runQueries(const IncludeGraph& graph, const Policy& policy,
                                    const Ownership& ownership, const Baseline& baseline,
                                    ChainJudge* judge, std::set<WantedDependency>& wanted) {
  std::vector<RuleQuery> ruleQueries = queriesOf(graph, policy, ownership);
  std::vector<Query> queries;
  std::ranges::transform(ruleQueries, std::back_inserter(queries), &RuleQuery::query);
  std::vector<Reach> reaches = findReach(graph, std::move(queries), ownership.ignored);
  std::vector<QueryResult> all;
  all.reserve(ruleQueries.size());
  for (size_t index = 0; index < ruleQueries.size(); ++index) {
    std::vector<Crossing> crossings = findCrossings(graph, reaches[index]);
    const Rule& rule = *ruleQueries[index].rule;
    const bool hadImpossible = judge != nullptr && (rule.latent || rule.unbuilt) &&
                               keepPossible(crossings, reaches[index], graph, *judge);
    all.push_back({std::move(ruleQueries[index]), std::move(reaches[index]), std::move(crossings),
                   hadImpossible});
  }
  for (const Rule& rule : policy.rules)
    if (rule.between != Between::Components)
      keepFileCycleClosers(all, rule, graph, ownership, baseline, wanted);
    else if (!rule.acyclic.empty())
      keepCycleClosers(all, rule, policy, baseline, wanted);
  return all;
}

Reporting reportingOf(const Violation& violation, const Rule& rule) {
  const NamedChain& path = violation.path;
  if (!path.isLatent() && !violation.isCycleLatent)
    return rule.severity;
  const Reporting latent = path.isUnbuilt && !violation.isCycleLatent ? rule.unbuilt : rule.latent;
  // Severities run from error to note, so the greater is the milder.
  return latent ? Reporting(std::max(rule.severity, *latent)) : std::nullopt;
}

void addFileCycle(const FileCycle& cycle, const IncludeGraph& graph, Violation& violation) {
  std::vector<Step> chain;
  for (const IncludeId id : cycle.wayBack) {
    const Include& include = graph.includes[id];
    chain.push_back(describeInclude(graph, id));
    // Files that no build has form their cycle in any build that comes to have them.
    violation.isCycleLatent |= !include.compiled && (!violation.path.isUnbuilt || include.guessed ||
                                                     !include.condition.isAlways());
  }
  violation.isCycleLatent |= violation.path.entry.guessed;
  chain.push_back(violation.path.entry);
  violation.path.chain = std::move(chain);
  violation.cycle = cycle.names;
  violation.isFileCycle = true;
}

/// Returns whether any is reported.
bool addViolations(const QueryResult& result, const IncludeGraph& graph, const Policy& policy,
                   IsolationFindings& findings) {
  const RuleQuery& query = result.ruleQuery;
  const Rule& rule = *query.rule;
  const size_t before = findings.violations.size();
  std::vector<NamedChain> paths = describeCrossings(graph, result.crossings);
  for (size_t index = 0; index < paths.size(); ++index) {
    Violation violation{rule.name,     policy.nameOf(query.from),
                        query.toName,  std::move(paths[index]),
                        rule.severity, rule.reason};
    violation.isCycleLatent = !result.blame.wayBack.empty() && !result.blame.wayBackIsCompiled;
    for (const ComponentId component : result.blame.wayBack)
      violation.cycle.push_back(policy.nameOf(component));
    if (!result.fileCycles.empty())
      addFileCycle(result.fileCycles[index], graph, violation);
    const Reporting severity = reportingOf(violation, rule);
    violation.severity = severity.value_or(Severity::Note);
    (severity ? findings.violations : findings.unreported).push_back(std::move(violation));
  }
  return findings.violations.size() > before;
}

BrokenPair cutOf(const QueryResult& result, const IncludeGraph& graph, const Policy& policy) {
  const RuleQuery& query = result.ruleQuery;
  const Cut cut = findCut(graph, result.reach);
  BrokenPair pair{query.rule->name, policy.nameOf(query.from), query.toName,
                  !result.reach.compiled.empty(), cut.minimal};
  for (const CutDirective& directive : cut.directives)
    pair.cut.push_back(
        {describeInclude(graph, directive.include), directive.sources, directive.frees});
  return pair;
}

Coverage coverageOf(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership) {
  Coverage coverage;
  for (const FileId file : graph.files.ids()) {
    if (policy.isThirdParty(ownership.owner[file]))
      continue;
    if (ownership.ignored[file])
      coverage.ignored.push_back(graph.pathOf(file));
    else if (ownership.owner[file] != noId && !graph.isCompiled(file))
      coverage.uncompiled.push_back(graph.pathOf(file));
    else if (ownership.owner[file] == noId && graph.files[file].inProject())
      coverage.unassigned.push_back(graph.pathOf(file));
  }
  return coverage;
}

void addMatrix(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership,
               IsolationFindings& findings) {
  for (const Component& component : policy.components)
    findings.components.push_back({component.name});
  std::map<std::pair<ComponentId, ComponentId>, Dependency> cells;
  for (const FileId file : graph.files.ids()) {
    const ComponentId from = ownership.owner[file];
    if (from == noId)
      continue;
    findings.components[from.index()].files.push_back(file);
    if (policy.isThirdParty(from))
      continue;
    findings.components[from.index()].uncompiled += graph.isCompiled(file) ? 0U : 1U;
    for (const Include& include : graph.includesOf(file)) {
      const ComponentId to = include.disabled ? noId : ownership.ownerOfTarget(include);
      if (to == noId || to == from || (include.spelledByMacro && !include.compiled))
        continue;
      const IncludeId id = graph.idOf(include);
      const auto [cell, isNew] = cells.try_emplace({from, to});
      if (isNew)
        cell->second = {policy.nameOf(from), policy.nameOf(to), describeInclude(graph, id)};
      cell->second.includes.push_back(id);
    }
  }
  for (auto& [pair, cell] : cells)
    findings.dependencies.push_back(std::move(cell));
}

/// Asks again without a judge, since an impossible chain may also have closed a cycle that was
/// blamed on a compiled one.
std::vector<Violation> findImpossible(const IncludeGraph& graph, const Policy& policy,
                                      const Ownership& ownership, const Baseline& baseline,
                                      const IsolationFindings& possible) {
  IsolationFindings all;
  for (const QueryResult& result :
       runQueries(graph, policy, ownership, baseline, nullptr, all.wanted))
    addViolations(result, graph, policy, all);
  llvm::append_range(all.violations, all.unreported);
  std::set<std::pair<BaselineEntry, unsigned>> known;
  for (const auto* list : {&possible.violations, &possible.unreported})
    for (const Violation& each : *list)
      known.emplace(baselineEntryOf(each, {}), each.path.entry.line);
  std::erase_if(all.violations, [&](const Violation& each) {
    return known.contains({baselineEntryOf(each, {}), each.path.entry.line});
  });
  return std::move(all.violations);
}

} // namespace

std::vector<Violation> findViolations(const IncludeGraph& graph, const Policy& policy,
                                      const Ownership& ownership, const Baseline& baseline,
                                      ChainJudge* judge) {
  IsolationFindings findings;
  for (const QueryResult& result :
       runQueries(graph, policy, ownership, baseline, judge, findings.wanted))
    addViolations(result, graph, policy, findings);
  return std::move(findings.violations);
}

IsolationFindings checkIsolation(const IncludeGraph& graph, const Policy& policy,
                                 const Ownership& ownership, const Baseline& baseline,
                                 ChainJudge* judge) {
  IsolationFindings findings;
  for (const Rule& rule : policy.rules)
    findings.rules.push_back(rule.name);
  bool hadImpossible = false;
  for (const QueryResult& result :
       runQueries(graph, policy, ownership, baseline, judge, findings.wanted)) {
    hadImpossible |= result.hadImpossible;
    if (addViolations(result, graph, policy, findings))
      findings.brokenPairs.push_back(cutOf(result, graph, policy));
  }
  if (hadImpossible)
    findings.impossible = findImpossible(graph, policy, ownership, baseline, findings);
  std::ranges::stable_sort(findings.violations, {}, [](const Violation& each) {
    return std::tie(each.path.entry.file, each.path.entry.line, each.rule, each.from, each.to);
  });
  std::ranges::sort(findings.brokenPairs, {},
                    [](const BrokenPair& each) { return std::tie(each.from, each.to, each.rule); });
  addRemedies(findings.violations, graph, policy, ownership);
  findings.diagrams = findDiagramFaults(graph, policy, ownership);
  addMatrix(graph, policy, ownership, findings);
  findings.coverage = coverageOf(graph, policy, ownership);
  return findings;
}

} // namespace incmap::inline isolation
