#include "isolation/RuleQueries.h"

#include "isolation/FileCycles.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>
#include <set>

namespace incmap::inline isolation {
namespace {

/// Whether the ban, which starts elsewhere, forbids the include as a way into `to`.
bool entersBanned(const Ban& ban, ComponentId to, const Include& include,
                  const Ownership& ownership) {
  const auto holdsTarget = [&](ComponentId id) { return ownership.holdsTarget(id, include); };
  return holdsTarget(to) && (ban.only == noId || holdsTarget(ban.only)) &&
         std::ranges::none_of(ban.spared, holdsTarget);
}

/// Whether one of the ban's chains may go on through the file.
bool leadsOn(const Ban& ban, bool isDirect, FileId file, const Ownership& ownership) {
  const auto holdsFile = [&](ComponentId id) { return ownership.holds(id, file); };
  if (ownership.ignored[file] || holdsFile(ban.from))
    return !ownership.ignored[file];
  const auto stopsAtSet = [&](const auto& set) {
    return ban.stops->lists(set.first) && holdsFile(set.first);
  };
  const ComponentId owner = ownership.owner[file];
  // A part that a map hides may hold a component at which the chain should stop.
  const bool mayStop =
      ban.stops && ((owner != noId ? ban.stops->contains(owner)
                                   : !ownership.unknown.empty() && ownership.unknown[file]) ||
                    std::ranges::any_of(ownership.sets, stopsAtSet));
  return !isDirect && !mayStop && std::ranges::none_of(ban.spared, holdsFile);
}

class QueryBuilder {
public:
  QueryBuilder(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership,
               bool seeksMissing)
      : graph_(graph), policy_(policy), ownership_(ownership), seeksMissing_(seeksMissing),
        seenIn_(graph.files.size()) {
    for (const ComponentId component : policy.components.ids()) {
      members_[component] = std::make_shared<std::vector<FileId>>();
      if (policy.isThirdParty(component))
        thirdParty_.push_back(component);
    }
    for (const FileId file : graph.files.ids())
      if (ownership.owner[file] != noId)
        members_[ownership.owner[file]]->push_back(file);
    targets_.reserve(graph.includes.size());
    for (const Include& include : graph.includes)
      if (include.target != noId && ownership.ignored[include.target])
        targets_.emplace_back(noId, noId);
      else
        targets_.emplace_back(include.target, ownership.ownerOfTarget(include));
  }

  std::vector<RuleQuery> run() && {
    for (const Rule& rule : policy_.rules) {
      if (seeksMissing_ && rule.direct)
        continue;
      for (const Ban& ban : rule.bans)
        addBan(rule, ban);
      if (seeksMissing_)
        continue;
      const ComponentSet members(rule.acyclic);
      if (rule.between != Between::Components)
        addFileCycles(rule);
      else
        for (const ComponentId member : rule.acyclic) // Each step from one member to the next.
          addBan(rule, {member, members, members});
      for (const std::string& header : rule.headers)
        addHeader(rule, header);
    }
    return std::move(queries_);
  }

private:
  using Test = std::function<bool(const Include&)>;

  /// Whether an exception takes the directive out of the pair's chains.
  Test exceptionTest(const Rule& rule, ComponentId from, ComponentId to) const {
    std::vector<const Exception*> relevant;
    for (const Exception& exception : rule.exceptions)
      if (!policy_.sets.empty() || exception.coversPair(from, to))
        relevant.push_back(&exception);
    return [&graph = graph_, &ownership = ownership_, relevant, from, to](const Include& include) {
      return std::ranges::any_of(relevant, [&](const Exception* exception) {
        return exception->covers(from, to, include, graph, ownership);
      });
    };
  }

  const std::shared_ptr<std::vector<FileId>>& membersOf(ComponentId id) {
    auto& members = members_[id];
    if (!members)
      members = std::make_shared<std::vector<FileId>>(ownership_.filesOf(id));
    return members;
  }

  std::function<bool(FileId)> memberTest(ComponentId id,
                                         const std::vector<ComponentId>& exempt = {}) const {
    return [&graph = graph_, &ownership = ownership_, &policy = policy_, id, exempt](FileId file) {
      return ownership.holds(id, file) && !ownership.ignored[file] &&
             graph.files[file].inProject() && !policy.isThirdParty(ownership.owner[file]) &&
             std::ranges::none_of(exempt,
                                  [&](ComponentId set) { return ownership.holds(set, file); });
    };
  }

  /// As memberTest(). What a build writes to gather a component's files, such as a unity source or
  /// a precompiled header, is in no component, and yet has every right to them.
  std::function<bool(FileId)> startTest(const Ban& ban) const {
    if (ban.from != noId)
      return memberTest(ban.from);
    return [&graph = graph_, isMember = memberTest(noId)](FileId file) {
      return isMember(file) &&
             std::ranges::none_of(
                 graph.builds,
                 [&](const std::string& build) { return isUnder(graph.pathOf(file), build); }) &&
             !contains(graph.pathOf(file), "CMakeFiles/");
    };
  }

  /// Sorted. `stops` are not passed through.
  std::vector<ComponentId> componentsInReach(ComponentId from,
                                             const std::optional<ComponentSet>& stops) {
    const auto isNew = [&, search = ++searches_](FileId file) {
      return std::exchange(seenIn_[file], search) != search;
    };
    std::vector<FileId> files = *membersOf(from);
    std::ranges::for_each(files, isNew);
    std::vector<ComponentId> reached;
    for (size_t next = 0; next < files.size(); ++next) {
      const size_t file = files[next].index();
      for (size_t at = graph_.firstInclude[file]; at < graph_.firstInclude[file + 1]; ++at) {
        const auto [target, owner] = targets_[at];
        if (target != noId && !isNew(target))
          continue;
        if (reached.empty() || reached.back() != owner)
          reached.push_back(owner);
        if (target != noId && (owner == noId || !stops || !stops->contains(owner)))
          files.push_back(target);
      }
    }
    sortUnique(reached);
    return reached;
  }

  /// The components and sets that the ban names, and that a chain may reach.
  std::vector<ComponentId> endsOf(const Ban& ban) {
    // A header that is missing may lead to any third party.
    std::vector<ComponentId> ends =
        seeksMissing_ ? thirdParty_ : componentsInReach(ban.from, ban.stops);
    if (ban.only != noId) // It may have files in no component, and they have no more to tell by.
      ends.emplace_back(noId);
    std::erase_if(ends, [&](ComponentId to) {
      return (to == noId && ban.only == noId) || !ban.to.contains(to);
    });
    for (const auto& [set, selected] : ownership_.sets)
      if (ban.to.lists(set) && (!seeksMissing_ || policy_.holdsThirdParty(set)))
        ends.push_back(set);
    return ends;
  }

  /// Its `to` and `stops` may hold its `from`. Without `stops`, a chain passes through anything.
  void addBan(const Rule& rule, const Ban& ban) {
    const ComponentId from = ban.from;
    if (policy_.isThirdParty(from))
      return;
    const auto shared = std::make_shared<const Ban>(ban);
    for (const ComponentId to : endsOf(ban)) {
      if (to == from || !added_.emplace(&rule, from, to).second)
        continue;
      const Test isExcepted = exceptionTest(rule, from, to);
      Query query{
          .isStart = startTest(ban), .isEntry = {}, .mayPass = {}, .candidates = membersOf(from)};
      query.isEntry = [&ownership = ownership_, shared, to, isExcepted,
                       seeksMissing = seeksMissing_](const Include& include) {
        return (seeksMissing ? include.target == noId && include.compiled &&
                                   ownership.ownerOfTarget(include) == noId
                             : entersBanned(*shared, to, include, ownership)) &&
               !isExcepted(include);
      };
      query.mayPass = [&ownership = ownership_, shared, to, direct = rule.direct,
                       isExcepted](const Include& include) {
        return leadsOn(*shared, direct, include.target, ownership) &&
               !entersBanned(*shared, to, include, ownership) && !isExcepted(include);
      };
      if (policy_.holdsThirdParty(to))
        query.isForeign = foreignTest(graph_, policy_, ownership_);
      queries_.push_back({&rule, from, to, policy_.nameOf(to), std::move(query)});
    }
  }

  /// One query for the includes on a cycle that lie between each two components.
  void addFileCycles(const Rule& rule) {
    std::map<std::pair<ComponentId, ComponentId>, std::vector<IncludeId>> byPair;
    for (const IncludeId id : includesOnCycles(rule, graph_, policy_, ownership_)) {
      const Include& include = graph_.includes[id];
      byPair[{ownership_.owner[include.file], ownership_.owner[include.target]}].push_back(id);
    }
    for (auto& [pair, includes] : byPair) {
      auto files = std::make_shared<std::vector<FileId>>();
      for (const IncludeId id : includes)
        files->push_back(graph_.includes[id].file);
      sortUnique(*files);
      Query query{
          .isStart = [files](FileId file) { return std::ranges::binary_search(*files, file); },
          .isEntry =
              [&graph = graph_, all = std::move(includes)](const Include& include) {
                return std::ranges::binary_search(all, graph.idOf(include));
              },
          .mayPass = [](const Include&) { return false; },
          .candidates = files};
      queries_.push_back(
          {&rule, pair.first, pair.second, policy_.nameOf(pair.second), std::move(query)});
    }
  }

  void addHeader(const Rule& rule, const std::string& header) {
    const auto namesIt = [&graph = graph_, &header](const Include& include) {
      // The rule is about what the project names, whatever else the scan was asked to keep.
      const bool liesOutside = graph.hasOutsideIncludes && !graph.files[include.file].inProject() &&
                               (include.target == noId || !graph.files[include.target].inProject());
      return !liesOutside && namesHeader(graph, include, header);
    };
    std::set<ComponentId> users; // Of the header, as far as the rule looks.
    for (const Include& include : graph_.includes)
      if (namesIt(include))
        users.insert(ownership_.owner[include.file]);
    for (const ComponentId from : rule.barred) {
      if (users.empty() || policy_.isThirdParty(from) ||
          (rule.direct && !ownership_.isSet(from) && !users.contains(from)))
        continue;
      const Test isExcepted = exceptionTest(rule, from, noId);
      const Test isEntry = [namesIt, isExcepted](const Include& include) {
        return namesIt(include) && !isExcepted(include);
      };
      const Test mayPass = [&ownership = ownership_, direct = rule.direct,
                            isExcepted](const Include& include) {
        return !direct && !ownership.ignored[include.target] && !isExcepted(include);
      };
      queries_.push_back(
          {&rule, from, noId, header, {memberTest(from, rule.exempt), isEntry, mayPass}});
    }
  }

  const IncludeGraph& graph_;
  const Policy& policy_;
  const Ownership& ownership_;
  bool seeksMissing_;
  /// Of each include, with its owner. Each component is searched from, so this is kept compact.
  std::vector<std::pair<FileId, ComponentId>> targets_;
  IdVector<FileId, uint32_t> seenIn_; // The number of the last search.
  uint32_t searches_ = 0;
  std::map<ComponentId, std::shared_ptr<std::vector<FileId>>> members_;
  std::vector<ComponentId> thirdParty_;
  std::set<std::tuple<const Rule*, ComponentId, ComponentId>> added_;
  std::vector<RuleQuery> queries_;
};

} // namespace

std::vector<RuleQuery> queriesOf(const IncludeGraph& graph, const Policy& policy,
                                 const Ownership& ownership) {
  return QueryBuilder(graph, policy, ownership, /*seeksMissing=*/false).run();
}

bool isBanned(FileId from, FileId to, const Policy& policy, const Ownership& ownership) {
  const Include include{.file = from, .target = to};
  const auto bansIt = [&](const Ban& ban) {
    const auto isEnd = [&](ComponentId end) {
      return end != ban.from && entersBanned(ban, end, include, ownership);
    };
    const ComponentId owner = ownership.owner[to];
    return ownership.holds(ban.from, from) &&
           ((owner != noId && ban.to.contains(owner) && isEnd(owner)) ||
            std::ranges::any_of(ownership.sets, [&](const auto& set) {
              return ban.to.lists(set.first) && isEnd(set.first);
            }));
  };
  return std::ranges::any_of(
      policy.rules, [&](const Rule& rule) { return std::ranges::any_of(rule.bans, bansIt); });
}

std::vector<RuleQuery> queriesForMissingHeaders(const IncludeGraph& graph, const Policy& policy,
                                                const Ownership& ownership) {
  return QueryBuilder(graph, policy, ownership, /*seeksMissing=*/true).run();
}

std::function<bool(FileId)> foreignTest(const IncludeGraph& graph, const Policy& policy,
                                        const Ownership& ownership) {
  return [&](FileId file) {
    return !graph.files[file].inProject() || policy.isThirdParty(ownership.owner[file]);
  };
}

} // namespace incmap::inline isolation
