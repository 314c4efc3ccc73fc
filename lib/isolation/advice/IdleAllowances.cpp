#include "graph/Search.h"
#include "isolation/advice/IdleSettings.h"

#include "isolation/RuleQueries.h"
#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Text.h"

#include <algorithm>
#include <map>
#include <set>

namespace incmap::inline isolation {
namespace {

/// For each exception, the includes that it takes out of the chains that the rule would find.
std::vector<std::vector<IncludeId>> excusedIncludes(const Rule& rule, const IncludeGraph& graph,
                                                    const Policy& policy,
                                                    const Ownership& ownership) {
  Policy strict = policy;
  strict.rules = {rule};
  strict.rules.front().exceptions.clear();
  std::vector<std::vector<IncludeId>> excused(rule.exceptions.size());
  std::vector<RuleQuery> queries = queriesOf(graph, strict, ownership);
  llvm::append_range(queries, queriesForMissingHeaders(graph, strict, ownership));
  for (const RuleQuery& query : queries) {
    const auto coversPair = [&](const Exception& each) {
      return each.coversPair(query.from, query.to);
    };
    if (std::ranges::none_of(rule.exceptions, coversPair))
      continue;
    for (const IncludeId id : writtenChains(graph, query.query))
      for (size_t index = 0; index < excused.size(); ++index)
        if (coversPair(rule.exceptions[index]) &&
            rule.exceptions[index].coversInclude(graph, graph.includes[id]))
          excused[index].push_back(id);
  }
  return excused;
}

std::vector<std::string> idlePatterns(const Exception& exception,
                                      const std::vector<IncludeId>& excused,
                                      const IncludeGraph& graph) {
  std::vector<std::string> idle;
  for (const std::string& pattern : exception.file)
    if (std::ranges::none_of(excused, [&](IncludeId id) {
          return matchesPath(pattern, graph.pathOf(graph.includes[id].file));
        }))
      idle.push_back("file " + pattern);
  for (const std::string& pattern : exception.target)
    if (std::ranges::none_of(
            excused, [&](IncludeId id) { return namesHeader(graph, graph.includes[id], pattern); }))
      idle.push_back("target " + pattern);
  return idle;
}

std::string describePair(const Exception& exception, const Policy& policy) {
  std::vector<std::string> sides;
  for (const auto& [key, side] : {std::pair{"from", &exception.from}, {"to", &exception.to}}) {
    if (!side->has_value())
      continue;
    std::vector<std::string> names;
    for (const ComponentId id : **side)
      names.push_back(policy.nameOf(id));
    sides.push_back(fmt::format("{} {}", key, names.empty() ? "an empty group" : someOf(names)));
  }
  return join(sides, " ");
}

/// The components that a chain from these files enters first, as an `allow` rule counts them.
std::set<ComponentId> componentsUsedBy(const std::vector<FileId>& files, const IncludeGraph& graph,
                                       const Ownership& ownership) {
  const auto counts = [&](const Include& include) {
    return !include.disabled && (include.target == noId || !ownership.ignored[include.target]);
  };
  const auto leadsOn = [&](const Include& include) {
    return counts(include) && ownership.owner[include.target] == noId;
  };
  std::set<ComponentId> used;
  for (const FileId file : reachable(graph, files, leadsOn))
    for (const Include& include : graph.includesOf(file))
      if (counts(include))
        used.insert(ownership.ownerOfTarget(include));
  return used;
}

class Allowances {
public:
  Allowances(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership,
             const std::vector<ComponentId>& absent)
      : graph_(graph), policy_(policy), ownership_(ownership), absent_(absent),
        members_(policy.components.size()) {
    for (const FileId file : graph.files.ids())
      if (ownership.owner[file] != noId)
        members_[ownership.owner[file]].push_back(file);
  }

  Diagnostics findIdle() && {
    for (const Rule& rule : policy_.rules) {
      if (!rule.exceptions.empty())
        addExceptions(rule);
      for (const Permission& permission : rule.permissions)
        if (!hasAbsent(permission.from) && !hasAbsent(permission.to) && !isUsed(permission, rule))
          idle_.push_back(
              {Severity::Note,
               fmt::format("the rule {} lets {} use {}, which it does not; remove the permission",
                           rule.name, permission.user,
                           permission.used.empty() ? someOf(rule.headers) : permission.used),
               policy_.path, permission.line});
    }
    return std::move(idle_);
  }

private:
  /// Other checkouts may use what concerns such a component.
  bool hasAbsent(const std::vector<ComponentId>& components) const {
    return std::ranges::find_first_of(components, absent_) != components.end();
  }

  void addExceptions(const Rule& rule) {
    const auto excused = excusedIncludes(rule, graph_, policy_, ownership_);
    for (size_t index = 0; index < excused.size(); ++index) {
      const Exception& exception = rule.exceptions[index];
      std::vector<std::string> idle = idlePatterns(exception, excused[index], graph_);
      if (idle.empty() && excused[index].empty())
        idle.push_back(describePair(exception, policy_));
      if (idle.empty() || (exception.from && hasAbsent(*exception.from)) ||
          (exception.to && hasAbsent(*exception.to)))
        continue;
      idle_.push_back({Severity::Warning,
                       fmt::format("an exception to the rule {} excuses nothing ({}); mend it or "
                                   "remove it",
                                   rule.name, join(idle, ", ")),
                       policy_.path, exception.line});
    }
  }

  bool isUsed(const Permission& permission, const Rule& rule) {
    if (!rule.headers.empty())
      return usesHeaders(permission.from, rule);
    return std::ranges::any_of(permission.from, [&](ComponentId user) {
      const auto [used, isNew] = usedBy_.try_emplace(user);
      if (isNew)
        used->second = componentsUsedBy(members_[user], graph_, ownership_);
      return std::ranges::find_first_of(permission.to, used->second) != permission.to.end();
    });
  }

  /// Whether the rule would be broken if it barred these components.
  bool usesHeaders(const std::vector<ComponentId>& users, const Rule& rule) const {
    Policy barring = policy_;
    barring.rules = {rule};
    barring.rules.front().exceptions.clear();
    barring.rules.front().mayNameThem.clear();
    return std::ranges::any_of(queriesOf(graph_, barring, ownership_), [&](const RuleQuery& query) {
      return llvm::is_contained(users, query.from) && !writtenChains(graph_, query.query).empty();
    });
  }

  const IncludeGraph& graph_;
  const Policy& policy_;
  const Ownership& ownership_;
  const std::vector<ComponentId>& absent_;
  IdVector<ComponentId, std::vector<FileId>> members_;
  std::map<ComponentId, std::set<ComponentId>> usedBy_;
  Diagnostics idle_;
};

} // namespace

Diagnostics findIdleAllowances(const IncludeGraph& graph, const Policy& policy,
                               const Ownership& ownership, const std::vector<ComponentId>& absent) {
  return Allowances(graph, policy, ownership, absent).findIdle();
}

} // namespace incmap::inline isolation
