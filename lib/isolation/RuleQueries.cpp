#include "isolation/RuleQueries.h"

#include "support/Collections.h"

#include <algorithm>
#include <set>

namespace incmap::inline isolation {
namespace {

class QueryBuilder {
public:
  QueryBuilder(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership,
               bool seeksMissing)
      : graph_(graph), policy_(policy), ownership_(ownership), seeksMissing_(seeksMissing),
        seenIn_(graph.files.size()) {
    for (const ComponentId component : policy.components.ids()) {
      members_.add(std::make_shared<std::vector<FileId>>());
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
    const ComponentSet everyComponent = ComponentSet().complement();
    for (const Rule& rule : policy_.rules) {
      if (seeksMissing_ && rule.direct)
        continue;
      for (const Ban& ban : rule.bans)
        addBan(rule, ban.from, ban.to,
               ban.stopsAtComponents ? std::optional(everyComponent) : std::nullopt);
      if (seeksMissing_)
        continue;
      const ComponentSet members(rule.acyclic);
      for (const ComponentId member : rule.acyclic) // Each step from one member to the next.
        addBan(rule, member, members, members);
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
      if (exception.coversPair(from, to))
        relevant.push_back(&exception);
    return [&graph = graph_, relevant](const Include& include) {
      return std::ranges::any_of(relevant, [&](const Exception* exception) {
        return exception->coversInclude(graph, include);
      });
    };
  }

  std::function<bool(FileId)> memberTest(ComponentId component) const {
    return [&graph = graph_, &ownership = ownership_, component](FileId file) {
      return ownership.owner[file] == component && !ownership.ignored[file] &&
             graph.files[file].inProject();
    };
  }

  /// Sorted. `stops` are not passed through.
  std::vector<ComponentId> componentsInReach(ComponentId from,
                                             const std::optional<ComponentSet>& stops) {
    const auto isNew = [&, search = ++searches_](FileId file) {
      return std::exchange(seenIn_[file], search) != search;
    };
    std::vector<FileId> files = *members_[from];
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

  /// `ends` and `stops` may hold `from` itself. Without `stops`, a chain passes through anything.
  void addBan(const Rule& rule, ComponentId from, const ComponentSet& ends,
              const std::optional<ComponentSet>& stops) {
    if (policy_.isThirdParty(from))
      return;
    // A header that is missing may lead to any third party.
    for (const ComponentId to : seeksMissing_ ? thirdParty_ : componentsInReach(from, stops)) {
      if (to == noId || to == from || !ends.contains(to) || !added_.emplace(&rule, from, to).second)
        continue;
      const Test isExcepted = exceptionTest(rule, from, to);
      Query query{
          .isStart = memberTest(from), .isEntry = {}, .mayPass = {}, .candidates = members_[from]};
      query.isEntry = [&ownership = ownership_, to, isExcepted,
                       seeksMissing = seeksMissing_](const Include& include) {
        const ComponentId owner = ownership.ownerOfTarget(include);
        return (seeksMissing ? include.target == noId && include.compiled && owner == noId
                             : owner == to) &&
               !isExcepted(include);
      };
      query.mayPass = [&ownership = ownership_, from, to, stops, direct = rule.direct,
                       isExcepted](const Include& include) {
        const ComponentId owner = ownership.owner[include.target];
        // A part that a map hides may hold a component at which the chain should stop.
        const bool mayStop = stops && (owner != noId ? owner != from && stops->contains(owner)
                                                     : !ownership.unknown.empty() &&
                                                           ownership.unknown[include.target]);
        return (!direct || owner == from) && owner != to && !ownership.ignored[include.target] &&
               !mayStop && !isExcepted(include);
      };
      if (policy_.isThirdParty(to))
        query.isForeign = foreignTest(graph_, policy_, ownership_);
      queries_.push_back({&rule, from, to, policy_.nameOf(to), std::move(query)});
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
    if (!users.empty() && !rule.direct) {
      users.insert(noId);
      std::ranges::copy(policy_.components.ids(), std::inserter(users, users.end()));
    }
    for (const ComponentId from : users) {
      if (policy_.isThirdParty(from) || llvm::is_contained(rule.mayNameThem, from))
        continue;
      const Test isExcepted = exceptionTest(rule, from, noId);
      const Test isEntry = [namesIt, isExcepted](const Include& include) {
        return namesIt(include) && !isExcepted(include);
      };
      const Test mayPass = [&ownership = ownership_, direct = rule.direct,
                            isExcepted](const Include& include) {
        return !direct && !ownership.ignored[include.target] && !isExcepted(include);
      };
      queries_.push_back({&rule, from, noId, header, {memberTest(from), isEntry, mayPass}});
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
  IdVector<ComponentId, std::shared_ptr<std::vector<FileId>>> members_;
  std::vector<ComponentId> thirdParty_;
  std::set<std::tuple<const Rule*, ComponentId, ComponentId>> added_;
  std::vector<RuleQuery> queries_;
};

} // namespace

std::vector<RuleQuery> queriesOf(const IncludeGraph& graph, const Policy& policy,
                                 const Ownership& ownership) {
  return QueryBuilder(graph, policy, ownership, /*seeksMissing=*/false).run();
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
