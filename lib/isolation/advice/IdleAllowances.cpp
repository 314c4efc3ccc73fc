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
  const auto excuse = [&](IncludeId id, ComponentId from, ComponentId to) {
    for (size_t index = 0; index < excused.size(); ++index)
      if (rule.exceptions[index].covers(from, to, graph.includes[id], graph, ownership))
        excused[index].push_back(id);
  };
  for (const RuleQuery& query : queries) {
    const auto coversPair = [&](const Exception& each) {
      return each.coversPair(query.from, query.to);
    };
    if (!policy.sets.empty() || std::ranges::any_of(rule.exceptions, coversPair))
      for (const IncludeId id : writtenChains(graph, query.query))
        excuse(id, query.from, query.to);
  }
  if (rule.diagram) // An exception also excuses a component that is not drawn.
    for (const Ban& ban : rule.bans)
      for (const IncludeId id : entriesFrom(ownership.filesOf(ban.from), graph, ownership))
        if (const ComponentId used = ownership.ownerOfTarget(graph.includes[id]);
            std::ranges::count(rule.bans, used, &Ban::from) == 0)
          excuse(id, ban.from, used);
  return excused;
}

std::vector<std::string> idlePatterns(const Exception& exception,
                                      const std::vector<IncludeId>& excused,
                                      const IncludeGraph& graph) {
  std::vector<std::string> idle;
  for (const std::string& pattern : exception.file)
    if (!isExclusion(pattern) && std::ranges::none_of(excused, [&](IncludeId id) {
          return matchesPath(pattern, graph.pathOf(graph.includes[id].file));
        }))
      idle.push_back("file " + pattern);
  for (const std::string& pattern : exception.target)
    if (!isExclusion(pattern) && std::ranges::none_of(excused, [&](IncludeId id) {
          return namesHeader(graph, graph.includes[id], pattern);
        }))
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
    // A set may lie in its user's own component, so this cannot tell that one is not needed.
    const auto isSet = [&](ComponentId id) { return ownership_.isSet(id); };
    if (std::ranges::any_of(permission.from, isSet) || std::ranges::any_of(permission.to, isSet))
      return true;
    return std::ranges::any_of(permission.from, [&](ComponentId user) {
      const auto [used, isNew] = usedBy_.try_emplace(user);
      if (isNew)
        for (const IncludeId id : entriesFrom(members_[user], graph_, ownership_))
          used->second.insert(ownership_.ownerOfTarget(graph_.includes[id]));
      return llvm::is_contained(permission.to, user) ||
             std::ranges::find_first_of(permission.to, used->second) != permission.to.end();
    });
  }

  /// Whether the rule would be broken if it barred these components.
  bool usesHeaders(const std::vector<ComponentId>& users, const Rule& rule) const {
    Policy barring = policy_;
    barring.rules = {rule};
    barring.rules.front().exceptions.clear();
    barring.rules.front().barred = users;
    barring.rules.front().exempt.clear();
    return std::ranges::any_of(queriesOf(graph_, barring, ownership_), [&](const RuleQuery& query) {
      return !writtenChains(graph_, query.query).empty();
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
