#include "isolation/advice/IdleSettings.h"

#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Text.h"

#include <algorithm>
#include <set>
#include <utility>

namespace incmap::inline isolation {
namespace {

using Components = std::set<ComponentId>;

/// Whether the patterns match every file that the component could ever have.
bool takesWhole(const std::vector<std::string>& patterns, ComponentId id, const Policy& policy) {
  const auto takesFolder = [&](std::string_view folder) { return matchesAllIn(patterns, folder); };
  if (policy.isThirdParty(id))
    return takesFolder("") ||
           std::ranges::all_of(policy.components[id].headers, [&](const std::string& pattern) {
             return llvm::is_contained(patterns, pattern);
           });
  if (id == noId || policy.setOf(id) != nullptr)
    return takesFolder("");
  const auto takesPattern = [&](const std::string& pattern) {
    const std::string_view prefix = literalPrefix(pattern);
    return isExclusion(pattern) ||
           takesFolder(prefix == pattern ? prefix : prefix.substr(0, prefix.rfind('/') + 1));
  };
  return std::ranges::all_of(policy.components[id].files, takesPattern) &&
         std::ranges::all_of(policy.components[id].folders, takesFolder);
}

bool excusesPair(const Rule& rule, ComponentId from, ComponentId to, const Policy& policy) {
  return std::ranges::any_of(rule.exceptions, [&](const Exception& exception) {
    const bool takesStarts = exception.file.empty() || takesWhole(exception.file, from, policy);
    const bool takesEnds = exception.target.empty() || takesWhole(exception.target, to, policy);
    // With both given, a chain through a third file is still not excused.
    return exception.coversPair(from, to) && takesStarts && takesEnds &&
           (exception.file.empty() || exception.target.empty() || rule.direct);
  });
}

/// Whether some include could break the rule, if the `present` components have files.
bool canFail(const Rule& rule, const Components& present, const Policy& policy) {
  const auto forbids = [&](ComponentId from, ComponentId to) {
    return from != to && !policy.isThirdParty(from) && present.contains(from) &&
           present.contains(to) && !excusesPair(rule, from, to, policy);
  };
  const auto forbidsAny = [&](ComponentId from, const std::vector<ComponentId>& targets) {
    return std::ranges::any_of(targets, [&](ComponentId to) { return forbids(from, to); });
  };
  if (!rule.headers.empty()) {
    return std::ranges::any_of(rule.barred, [&](ComponentId from) {
      return (from == noId || present.contains(from)) && !policy.isThirdParty(from) &&
             !excusesPair(rule, from, noId, policy);
    });
  }
  if (rule.between != Between::Components)
    return std::ranges::any_of(rule.acyclic, [&](ComponentId id) {
      return (id == noId || present.contains(id)) && !excusesPair(rule, id, id, policy);
    });
  // A member that leads to no other lies on no cycle.
  std::vector<ComponentId> members = rule.acyclic;
  for (size_t erased = 1; erased > 0;)
    erased = std::erase_if(members,
                           [&, all = members](ComponentId from) { return !forbidsAny(from, all); });
  if (!members.empty())
    return true;
  return std::ranges::any_of(rule.bans, [&](const Ban& ban) {
    if (ban.only != noId) // Any new file could include one of these.
      return present.contains(ban.only) && !excusesPair(rule, ban.from, noId, policy);
    std::vector<ComponentId> banned;
    for (size_t set = 0; set < policy.sets.size(); ++set)
      if (ban.to.lists(policy.idOfSet(set)))
        banned.push_back(policy.idOfSet(set));
    std::ranges::copy_if(policy.components.ids(), std::back_inserter(banned),
                         [&](ComponentId to) { return to != ban.from && ban.to.contains(to); });
    return banned.empty() ? ban.coversNewComponents && present.contains(ban.from)
                          : forbidsAny(ban.from, banned);
  });
}

std::string_view whyIdle(const Rule& rule, const Policy& policy) {
  if (rule.diagram && rule.exceptions.empty())
    return "fewer than two of its nodes are components, or it permits every pair";
  if (!rule.exceptions.empty())
    return "with its exceptions, it forbids nothing";
  return std::ranges::any_of(rule.bans,
                             [&](const Ban& ban) { return policy.isThirdParty(ban.from); })
             ? "no rule starts from third-party headers"
             : "it keeps no component from another";
}

struct Subjects {
  std::vector<std::string> lacking; // Components without files, and groups short of members.
  bool onlyOptional = true;         // Whether all of those are.
};

Subjects inspect(const Rule& rule, const Components& present,
                 const std::vector<ComponentId>& absent, const Policy& policy) {
  const auto isNamed = [&](const std::string& name) {
    return rule.subjects.contains(name) || rule.subjects.contains("*");
  };
  Subjects subjects;
  for (const ComponentId id : policy.components.ids()) {
    if (isNamed(policy.nameOf(id)) && !present.contains(id)) {
      subjects.lacking.push_back(policy.nameOf(id) + " has no file");
      subjects.onlyOptional &= llvm::is_contained(absent, id);
    }
  }
  for (size_t index = 0; index < policy.sets.size(); ++index) {
    const NamedSet& set = policy.sets[index];
    const ComponentId id = policy.idOfSet(index);
    if (!present.contains(id) &&
        (rule.subjects.contains(set.name) || std::ranges::count(rule.bans, id, &Ban::only) > 0)) {
      subjects.lacking.push_back(set.name.empty() ? "no file is private"
                                                  : set.name + " has no file");
      subjects.onlyOptional &= set.optional;
    }
  }
  for (const Group& group : policy.groups) {
    const auto count = static_cast<size_t>(
        std::ranges::count_if(group.members, [&](ComponentId id) { return present.contains(id); }));
    // One member is too few only if the rule has nothing to set it against.
    if (isNamed(group.name) && count <= (rule.subjects.size() == 1 ? 1U : 0U)) {
      subjects.lacking.push_back(fmt::format("{} has {}", group.name, counted(count, "member")));
      subjects.onlyOptional &= group.optional;
    }
  }
  return subjects;
}

} // namespace

Diagnostics findIdleRules(const Policy& policy, const Ownership& ownership,
                          const std::vector<ComponentId>& absent) {
  Components present(ownership.owner.begin(), ownership.owner.end());
  present.erase(noId);
  // Anyone may come to include a third-party header.
  std::ranges::copy_if(policy.components.ids(), std::inserter(present, present.end()),
                       [&](ComponentId id) { return policy.isThirdParty(id); });
  for (const auto& [id, set] : ownership.sets)
    if (llvm::is_contained(set.files, true) || policy.holdsThirdParty(id))
      present.insert(id);
  Components elsewhere = present; // In a checkout that has the optional ones.
  elsewhere.insert(absent.begin(), absent.end());

  Diagnostics idle;
  for (const Rule& rule : policy.rules) {
    // An arrow can go stale, even in a diagram that forbids nothing.
    if (rule.growth || canFail(rule, present, policy) ||
        (rule.diagram && !rule.diagram->isLinks && rule.bans.size() > 1 && rule.exceptions.empty()))
      continue;
    const Subjects subjects = inspect(rule, present, absent, policy);
    Diagnostic diagnostic{
        .message = "", .file = policy.path, .line = rule.line, .gap = Gap::EmptyRule};
    if (subjects.lacking.empty()) {
      diagnostic.message =
          fmt::format("the rule {} cannot fail as written: {}; mend it or remove it", rule.name,
                      whyIdle(rule, policy));
    } else if (subjects.onlyOptional || canFail(rule, elsewhere, policy)) {
      diagnostic.message = fmt::format("the rule {} checks nothing in this checkout: {}", rule.name,
                                       someOf(subjects.lacking));
      diagnostic.severity = Severity::Note;
      diagnostic.gap = Gap::None;
    } else {
      diagnostic.message =
          fmt::format("the rule {} checks nothing: {}; mend the patterns, or set `optional: true` "
                      "on what some checkouts lack",
                      rule.name, someOf(subjects.lacking));
    }
    idle.push_back(std::move(diagnostic));
  }
  return idle;
}

} // namespace incmap::inline isolation
