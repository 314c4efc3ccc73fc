#include "isolation/Isolation.h"

#include "isolation/Chains.h"
#include "isolation/Cuts.h"
#include "isolation/RuleQueries.h"

#include <algorithm>
#include <deque>
#include <map>

namespace incmap {
namespace {

struct QueryResult {
  const RuleQuery* ruleQuery = nullptr;
  const Reach* reach = nullptr;
  std::vector<Crossing> crossings;
  std::vector<std::string> cycle = {};
};

using ComponentGraph = std::multimap<ComponentId, ComponentId>;

/// Both ends included; empty if there is no way.
std::vector<ComponentId> wayBetween(ComponentId from, ComponentId to, const ComponentGraph& edges) {
  std::map<ComponentId, ComponentId> cameFrom{{from, noId}};
  for (std::deque<ComponentId> queue{from}; !queue.empty(); queue.pop_front())
    for (auto [edge, end] = edges.equal_range(queue.front()); edge != end; ++edge)
      if (cameFrom.try_emplace(edge->second, queue.front()).second)
        queue.push_back(edge->second);
  std::vector<ComponentId> way;
  for (ComponentId at = to; cameFrom.contains(to) && at != noId; at = cameFrom[at])
    way.insert(way.begin(), at);
  return way;
}

/// Every include along a cycle is part of it, but most are wanted. Takes the heavy dependencies
/// as given, and blames the light ones that close a cycle with them.
void keepCycleClosers(std::vector<QueryResult>& all, const Rule& rule, const Policy& policy) {
  std::vector<QueryResult*> steps;
  for (QueryResult& result : all)
    if (result.ruleQuery->rule == &rule && !result.crossings.empty())
      steps.push_back(&result);
  std::ranges::stable_sort(steps, std::greater(), [](const QueryResult* step) {
    return std::pair(std::ranges::count_if(step->crossings, &Crossing::compiled),
                     step->crossings.size());
  });
  ComponentGraph accepted;
  for (QueryResult* step : steps) {
    for (const ComponentId component :
         wayBetween(step->ruleQuery->to, step->ruleQuery->from, accepted))
      step->cycle.push_back(policy.nameOf(component));
    if (step->cycle.empty()) {
      accepted.emplace(step->ruleQuery->from, step->ruleQuery->to);
      step->crossings.clear();
    }
  }
}

void addViolations(const QueryResult& result, const IncludeGraph& graph, const Policy& policy,
                   IsolationFindings& findings) {
  const Rule& rule = *result.ruleQuery->rule;
  const std::string& from = policy.nameOf(result.ruleQuery->from);
  const std::string& to = result.ruleQuery->toName;
  const size_t before = findings.violations.size();
  for (const Crossing& crossing : result.crossings) {
    if (!crossing.compiled && !rule.latentSeverity)
      continue;
    // Severities run from error to note, so the greater is the milder.
    const Severity severity =
        crossing.compiled ? rule.severity
                          : std::max(rule.severity, rule.latentSeverity.value_or(Severity::Note));
    findings.violations.push_back({rule.name, from, to, describeCrossing(graph, crossing), severity,
                                   rule.reason, result.cycle});
  }
  if (findings.violations.size() == before)
    return;
  const Cut cut = findCut(graph, *result.reach);
  BrokenPair pair{rule.name, from, to, !result.reach->compiled.empty(), cut.minimal};
  for (const CutDirective& directive : cut.directives)
    pair.cut.push_back(
        {describeInclude(graph, directive.include), directive.sources, directive.frees});
  findings.brokenPairs.push_back(std::move(pair));
}

void addMatrix(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership,
               IsolationFindings& findings) {
  constexpr size_t mostExamples = 5;
  for (const Component& component : policy.components)
    findings.components.push_back({component.name});
  std::map<std::pair<ComponentId, ComponentId>, Dependency> cells;
  for (const FileId file : graph.files.ids()) {
    const ComponentId from = ownership.owner[file];
    if (from == noId)
      continue;
    ++findings.components[from.index()].files;
    findings.components[from.index()].uncompiled += graph.isCompiled(file) ? 0U : 1U;
    for (const Include& include : graph.includesOf(file)) {
      const ComponentId to =
          include.target == noId || include.disabled ? noId : ownership.owner[include.target];
      if (to == noId || to == from)
        continue;
      Dependency& cell =
          cells.try_emplace({from, to}, Dependency{policy.nameOf(from), policy.nameOf(to)})
              .first->second;
      if (++cell.includes <= mostExamples)
        cell.examples.push_back(describeInclude(graph, graph.idOf(include)));
    }
  }
  for (auto& [pair, cell] : cells)
    findings.dependencies.push_back(std::move(cell));
}

} // namespace

IsolationFindings checkIsolation(const IncludeGraph& graph, const Policy& policy,
                                 const Ownership& ownership) {
  const std::vector<RuleQuery> ruleQueries = queriesOf(graph, policy, ownership);
  std::vector<Query> queries;
  std::ranges::transform(ruleQueries, std::back_inserter(queries), &RuleQuery::query);
  const std::vector<Reach> reaches = findReach(graph, std::move(queries), ownership.ignored);
  std::vector<QueryResult> all;
  all.reserve(ruleQueries.size());
  for (size_t index = 0; index < ruleQueries.size(); ++index)
    all.push_back({&ruleQueries[index], &reaches[index], findCrossings(graph, reaches[index])});

  IsolationFindings findings;
  for (const Rule& rule : policy.rules) {
    findings.rules.push_back(rule.name);
    if (!rule.acyclic.empty())
      keepCycleClosers(all, rule, policy);
  }
  for (const QueryResult& result : all)
    addViolations(result, graph, policy, findings);
  std::ranges::stable_sort(findings.violations, {}, [](const Violation& each) {
    return std::tie(each.path.entry.file, each.path.entry.line, each.rule, each.from, each.to);
  });
  std::ranges::sort(findings.brokenPairs, {},
                    [](const BrokenPair& each) { return std::tie(each.from, each.to, each.rule); });
  addMatrix(graph, policy, ownership, findings);
  return findings;
}

} // namespace incmap
