#include "isolation/advice/ThirdParty.h"

#include "isolation/RuleQueries.h"
#include "support/Collections.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline isolation {

std::vector<std::string> thirdPartyInRules(const Policy& policy) {
  std::vector<std::string> names;
  for (const ComponentId to : policy.components.ids())
    for (const Rule& rule : policy.rules)
      if (!rule.direct && policy.isThirdParty(to) &&
          std::ranges::any_of(rule.bans, [&](const Ban& ban) { return ban.to.contains(to); }))
        names.push_back(policy.nameOf(to));
  for (size_t set = 0; set < policy.sets.size(); ++set)
    for (const Rule& rule : policy.rules)
      if (const ComponentId to = policy.idOfSet(set);
          !rule.direct && policy.holdsThirdParty(to) &&
          std::ranges::any_of(rule.bans, [&](const Ban& ban) { return ban.to.lists(to); }))
        names.push_back(policy.nameOf(to));
  sortUnique(names);
  return names;
}

Diagnostics findUnrecordedIncludes(const IncludeGraph& graph,
                                   const std::vector<std::string>& sought) {
  if (graph.hasOutsideIncludes || graph.units.empty() || sought.empty())
    return {};
  return {{.message = fmt::format("a saved graph lacks the includes of headers outside the root, "
                                  "so chains through those to {} were not checked; run incmap scan "
                                  "again with this configuration",
                                  someOf(sought)),
           .gap = Gap::SavedGraph}};
}

Diagnostics findMissingOnTheWay(const IncludeGraph& graph, const Policy& policy,
                                const Ownership& ownership) {
  if (!policy.hasThirdParty() || !graph.missesHeader())
    return {};
  const std::vector<RuleQuery> asked = queriesForMissingHeaders(graph, policy, ownership);
  std::vector<Query> queries;
  std::ranges::transform(asked, std::back_inserter(queries), &RuleQuery::query);
  const std::vector<Reach> reaches = findReach(graph, std::move(queries), ownership.ignored);

  Diagnostics diagnostics;
  for (size_t index = 0; index < asked.size(); ++index) {
    const RuleQuery& query = asked[index];
    std::vector<std::string> headers;
    for (const Routes& routes : reaches[index].compiled)
      for (const IncludeId id : routes.includes)
        if (graph.includes[id].target == noId)
          headers.push_back(graph.includes[id].spelling.str());
    if (headers.empty())
      continue;
    sortUnique(headers);
    diagnostics.push_back(
        {.message = fmt::format("cannot tell whether {} reaches {} [{}] through {}, which the "
                                "build does not find; install or generate what is missing, or name "
                                "it as the target of an exception",
                                policy.nameOf(query.from), query.toName, query.rule->name,
                                someOf(headers)),
         .details = headers,
         .gap = query.rule->severity == Severity::Error ? Gap::UnresolvedInclude : Gap::None});
  }
  return diagnostics;
}

} // namespace incmap::inline isolation
