#include "isolation/advice/IdleSettings.h"

#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline isolation {
namespace {

/// Who gets the files that a component's pattern or folder loses.
std::string describeTakers(const std::vector<FileId>& files, const Policy& policy,
                           const Ownership& ownership) {
  std::vector<std::string> takers;
  takers.reserve(files.size());
  for (const FileId file : files)
    takers.push_back(ownership.ignored[file] ? "ignore"
                                             : "component " + policy.nameOf(ownership.owner[file]));
  sortUnique(takers);
  return someOf(takers);
}

/// Whether the file went elsewhere only because another component was declared first.
bool losesTie(const std::string& pattern, FileId file, const IncludeGraph& graph,
              const Policy& policy, const Ownership& ownership) {
  return !ownership.ignored[file] && ownership.owner[file] != noId &&
         std::ranges::any_of(policy.components[ownership.owner[file]].files,
                             [&](const std::string& other) {
                               return literalPrefix(other) == literalPrefix(pattern) &&
                                      matchesPath(other, graph.pathOf(file));
                             });
}

bool takesAnyHeader(const std::string& pattern, ComponentId id, const IncludeGraph& graph,
                    const Ownership& ownership) {
  const std::string anywhere = "**/" + pattern;
  return std::ranges::any_of(graph.includes, [&](const Include& include) {
    return ownership.ownerOfTarget(include) == id &&
           (namesHeader(graph, include, pattern) || namesHeader(graph, include, anywhere) ||
            namesHeader(graph, include, anywhere + "/**"));
  });
}

std::vector<std::string> faultsOf(ComponentId id, bool isEmpty, const IncludeGraph& graph,
                                  const Policy& policy, const Ownership& ownership) {
  const Component& component = policy.components[id];
  if (component.isThirdParty()) {
    std::vector<std::string> faults;
    for (const std::string& pattern : component.headers)
      if (!component.optional && !isExclusion(pattern) &&
          !takesAnyHeader(pattern, id, graph, ownership))
        faults.push_back(fmt::format(
            "the pattern '{}' of component {} takes no header that anything includes; mend it, or "
            "set `optional: true`",
            pattern, component.name));
    return faults;
  }
  if (std::ranges::all_of(component.files, isExclusion)) {
    if (!isEmpty || component.optional)
      return {};
    if (component.folders.empty())
      return {fmt::format("component {} has no file, as `names` serves only published maps; give "
                          "it `files`",
                          component.name)};
    return {fmt::format("component {} has no file: those in {} are ignored, unreadable or taken by "
                        "other components",
                        component.name, someOf(component.folders))};
  }
  std::vector<std::string> faults;
  for (const std::string& pattern : component.files) {
    const std::vector<FileId> files = filesMatching(graph, pattern);
    const auto isKept = [&](FileId file) { return ownership.owner[file] == id; };
    const auto isTied = [&](FileId file) {
      return losesTie(pattern, file, graph, policy, ownership);
    };
    if (files.empty() && !component.optional)
      faults.push_back(fmt::format(
          "the pattern '{}' of component {} matches no file; patterns start at the root", pattern,
          component.name));
    if (files.empty() || isExclusion(pattern) || std::ranges::any_of(files, isKept))
      continue;
    // A wide pattern may rightly be left with nothing, so long as the component has other files.
    if (const bool hasTie = std::ranges::any_of(files, isTied); hasTie || isEmpty)
      faults.push_back(fmt::format(
          "the pattern '{}' of component {} loses all its files to {}; {}", pattern, component.name,
          describeTakers(files, policy, ownership),
          hasTie ? "of equally close patterns the first wins, so declare the narrower one first"
                 : "narrow the other pattern, or remove this one"));
  }
  return faults;
}

} // namespace

Diagnostics findIdleComponents(const IncludeGraph& graph, const Policy& policy,
                               const Ownership& ownership) {
  Diagnostics idle;
  IdVector<ComponentId, bool> isEmpty(policy.components.size(), true);
  for (const ComponentId owner : ownership.owner)
    if (owner != noId)
      isEmpty[owner] = false;
  for (const ComponentId id : policy.components.ids()) {
    for (std::string& fault : faultsOf(id, isEmpty[id], graph, policy, ownership))
      idle.push_back(
          {Severity::Warning, std::move(fault), policy.path, policy.components[id].line});
  }
  for (const NamedSet& set : policy.sets)
    for (const std::string& pattern : set.files)
      if (!set.optional && filesMatching(graph, pattern).empty())
        idle.push_back(
            {Severity::Warning,
             fmt::format("the pattern '{}' of {} matches no file; patterns start at the root",
                         pattern, set.name.empty() ? "private" : "set " + set.name),
             policy.path, set.line});
  for (const std::string& pattern : policy.ignore)
    if (filesMatching(graph, pattern).empty())
      idle.push_back({Severity::Warning,
                      fmt::format("the ignore pattern '{}' matches no file", pattern),
                      policy.path});
  return idle;
}

std::vector<ComponentId> absentComponents(const IncludeGraph& graph, const Policy& policy) {
  const auto isIdle = [&](const std::string& pattern) {
    return isExclusion(pattern) || filesMatching(graph, pattern).empty();
  };
  std::vector<ComponentId> absent;
  for (const Component& component : policy.components)
    if (component.optional && !component.isThirdParty() &&
        std::ranges::all_of(component.files, isIdle))
      absent.push_back(policy.components.idOf(component));
  return absent;
}

} // namespace incmap::inline isolation
