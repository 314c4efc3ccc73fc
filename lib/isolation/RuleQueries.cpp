#include "isolation/RuleQueries.h"

#include "support/Collections.h"

#include <algorithm>
#include <set>

namespace incmap {
namespace {

class QueryBuilder {
public:
  QueryBuilder(const IncludeGraph& graph, const Policy& policy, const Ownership& ownership)
      : graph_(graph), policy_(policy), ownership_(ownership), members_(policy.components.size()) {
    for (const FileId file : graph.files.ids())
      if (ownership.owner[file] != noId)
        members_[ownership.owner[file]].push_back(file);
  }

  std::vector<RuleQuery> run() && {
    for (const Rule& rule : policy_.rules) {
      for (const Ban& ban : rule.bans)
        addBan(rule, ban);
      for (const ComponentId member : rule.acyclic) { // Each step from one member to the next.
        std::vector<ComponentId> others = rule.acyclic;
        std::erase(others, member);
        addBan(rule, {member, others, others});
      }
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

  std::set<ComponentId> componentsInReach(ComponentId from) const {
    std::vector<FileId> files = members_[from];
    FileSet seen(graph_.files.size());
    std::set<ComponentId> reached;
    for (size_t next = 0; next < files.size(); ++next) {
      for (const Include& include : graph_.includesOf(files[next])) {
        if (include.target == noId || seen[include.target] || ownership_.ignored[include.target])
          continue;
        seen[include.target] = true;
        reached.insert(ownership_.owner[include.target]);
        files.push_back(include.target);
      }
    }
    return reached;
  }

  void addBan(const Rule& rule, const Ban& ban) {
    const std::set<ComponentId> inReach = componentsInReach(ban.from);
    for (const ComponentId to : ban.to) {
      const auto isAdded = [&](const RuleQuery& other) {
        return other.rule == &rule && other.from == ban.from && other.to == to;
      };
      if (to == ban.from || !inReach.contains(to) || std::ranges::any_of(queries_, isAdded))
        continue;
      const Test isExcepted = exceptionTest(rule, ban.from, to);
      const Test isEntry = [&ownership = ownership_, to, isExcepted](const Include& include) {
        return include.target != noId && ownership.owner[include.target] == to &&
               !isExcepted(include);
      };
      const Test mayPass = [&ownership = ownership_, ban, to, direct = rule.direct,
                            isExcepted](const Include& include) {
        const ComponentId owner = ownership.owner[include.target];
        // A part that a map hides may hold a component at which the chain should stop.
        const bool mayHideStop =
            !ban.stopAt.empty() && !ownership.unknown.empty() && ownership.unknown[include.target];
        return (!direct || owner == ban.from) && owner != to &&
               !ownership.ignored[include.target] && !llvm::is_contained(ban.stopAt, owner) &&
               !mayHideStop && !isExcepted(include);
      };
      queries_.push_back(
          {&rule, ban.from, to, policy_.nameOf(to), {memberTest(ban.from), isEntry, mayPass}});
    }
  }

  void addHeader(const Rule& rule, const std::string& header) {
    const auto namesIt = [&graph = graph_, &header](const Include& include) {
      return namesHeader(graph, include, header);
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
      if (llvm::is_contained(rule.mayNameThem, from))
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
  IdVector<ComponentId, std::vector<FileId>> members_;
  std::vector<RuleQuery> queries_;
};

} // namespace

std::vector<RuleQuery> queriesOf(const IncludeGraph& graph, const Policy& policy,
                                 const Ownership& ownership) {
  return QueryBuilder(graph, policy, ownership).run();
}

} // namespace incmap
