#include "isolation/Policy.h"

#include "graph/Search.h"
#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Path.h"

#include <algorithm>
#include <set>

namespace incmap::inline isolation {
namespace {

std::vector<FileId> filesStartingWith(const IncludeGraph& graph, std::string_view prefix) {
  std::vector<FileId> found;
  for (const File& file : graph.filesStartingWith(prefix))
    if (file.inProject())
      found.push_back(graph.files.idOf(file));
  return found;
}

size_t closenessOf(const std::string& pattern) {
  return literalPrefix(pattern).size() + 1;
}

/// That of the pattern `folder/**`.
size_t closenessOfFolder(const std::string& folder) {
  return folder.size() + 2;
}

bool excludes(const Component& component, std::string_view file) {
  return !matchesAnyPath(component.files, file, /*otherwise=*/true);
}

/// The best claim so far on one third-party header.
struct HeaderClaim {
  ComponentId owner = noId;
  size_t closeness = 0;

  void weigh(std::string_view name, const std::vector<ComponentId>& claimants,
             const Policy& policy) {
    for (const ComponentId component : claimants)
      for (const std::string& pattern : policy.components[component].headers)
        if (closenessOf(pattern) > closeness && matchesPath(pattern, name) &&
            matchesAnyPath(policy.components[component].headers, name))
          *this = {component, closenessOf(pattern)};
  }
};

} // namespace

bool Exception::coversPair(ComponentId start, ComponentId end) const {
  return (!from || llvm::is_contained(*from, start)) && (!to || llvm::is_contained(*to, end));
}

bool Exception::covers(ComponentId start, ComponentId end, const Include& include,
                       const IncludeGraph& graph, const Ownership& ownership) const {
  const auto isStart = [&](ComponentId id) {
    return id == start ||
           ((ownership.isSet(id) || ownership.isSet(start)) && ownership.holds(id, include.file));
  };
  const auto isEnd = [&](ComponentId id) {
    return id == end ||
           ((ownership.isSet(id) || ownership.isSet(end)) && ownership.holdsTarget(id, include));
  };
  const auto targetMatches = [&] {
    const bool isSpelled = matchesAnyPath(target, include.spelling.text());
    return include.target != noId ? matchesAnyPath(target, graph.pathOf(include.target), isSpelled)
                                  : isSpelled;
  };
  return (!from || std::ranges::any_of(*from, isStart)) &&
         (!to || std::ranges::any_of(*to, isEnd)) &&
         (file.empty() || matchesAnyPath(file, graph.pathOf(include.file))) &&
         (target.empty() || targetMatches());
}

const NamedSet* Policy::setOf(ComponentId id) const {
  return id != noId && id.index() >= components.size() ? &sets[id.index() - components.size()]
                                                       : nullptr;
}

ComponentId Policy::ownerOf(std::string_view file) const {
  ComponentId owner = noId;
  size_t closest = 0;
  for (const ComponentId component : components.ids()) {
    const auto claim = [&](size_t closeness) {
      if (closeness > closest) {
        owner = component;
        closest = closeness;
      }
    };
    for (const std::string& pattern : components[component].files)
      if (closenessOf(pattern) > closest && matchesPath(pattern, file) &&
          !excludes(components[component], file))
        claim(closenessOf(pattern));
    for (const std::string& folder : components[component].folders)
      if (isUnder(file, folder) && !excludes(components[component], file))
        claim(closenessOfFolder(folder));
  }
  return owner;
}

ComponentId Policy::ownerOfName(const std::string& baseName) const {
  for (const ComponentId component : components.ids())
    if (matchesAnyName(components[component].names, baseName))
      return component;
  return noId;
}

std::vector<ComponentId> Policy::idsNamed(std::string_view name) const {
  if (const auto found = std::ranges::find(components, name, &Component::name);
      found != components.end())
    return {components.idOf(*found)};
  if (const auto found = std::ranges::find(sets, name, &NamedSet::name);
      found != sets.end() && !name.empty())
    return {idOfSet(static_cast<size_t>(found - sets.begin()))};
  const auto found = std::ranges::find(groups, name, &Group::name);
  return found != groups.end() ? found->members : std::vector<ComponentId>();
}

const std::string& Policy::nameOf(ComponentId component) const {
  static const std::string unowned = "(no component)";
  if (const NamedSet* set = setOf(component))
    return set->name;
  return component == noId ? unowned : components[component].name;
}

bool Policy::isThirdParty(ComponentId component) const {
  return component != noId && setOf(component) == nullptr && components[component].isThirdParty();
}

bool Policy::holdsThirdParty(ComponentId id) const {
  const NamedSet* set = setOf(id);
  return set == nullptr ? isThirdParty(id)
                        : std::ranges::any_of(set->components, [&](ComponentId member) {
                            return isThirdParty(member);
                          });
}

bool Policy::bindsUnowned(std::string_view place) const {
  const auto mayTakeIt = [&](const std::string& pattern) {
    return !isExclusion(pattern) && (matchesPath(pattern, place) ||
                                     (!isCFamilyFile(place) && mayMatchBelow(pattern, place)));
  };
  const auto mayHoldIt = [&](ComponentId id) {
    return id == noId || (setOf(id) != nullptr && std::ranges::any_of(setOf(id)->files, mayTakeIt));
  };
  return std::ranges::any_of(rules, [&](const Rule& rule) {
    return std::ranges::any_of(rule.barred, mayHoldIt) ||
           std::ranges::any_of(rule.acyclic, mayHoldIt) ||
           std::ranges::any_of(
               rule.bans, [&](const Ban& ban) { return ban.from != noId && mayHoldIt(ban.from); });
  });
}

std::vector<std::string> Policy::thirdPartyHeaders() const {
  std::vector<std::string> patterns;
  if (!hasThirdParty())
    return patterns;
  for (const Component& component : components)
    llvm::append_range(patterns, component.headers);
  for (const Rule& rule : rules)
    for (const Exception& exception : rule.exceptions)
      llvm::append_range(patterns, exception.target);
  std::erase_if(patterns, isExclusion);
  return patterns;
}

bool Policy::hasThirdParty() const {
  return std::ranges::any_of(components, &Component::isThirdParty);
}

bool Policy::mayOwnFilesIn(std::string_view folder) const {
  const auto takesFiles = [&](const Component& component) {
    return std::ranges::any_of(component.files, [&](const std::string& pattern) {
      return mayMatchBelow(pattern, folder);
    });
  };
  const auto takesFolders = [&](const Group& group) {
    return std::ranges::any_of(
        group.patterns, [&](const std::string& pattern) { return mayMatchBelow(pattern, folder); });
  };
  return !ignoresFolder(folder) &&
         (std::ranges::any_of(components, takesFiles) || std::ranges::any_of(groups, takesFolders));
}

bool Policy::ignoresFolder(std::string_view folder) const {
  return matchesAllIn(ignore, folder);
}

Ownership assignOwners(const IncludeGraph& graph, const Policy& policy) {
  Ownership ownership{IdVector<FileId, ComponentId>(graph.files.size()),
                      FileSet(graph.files.size())};
  for (const std::string& pattern : policy.ignore)
    for (const FileId file : filesMatching(graph, pattern))
      ownership.ignored[file] = !isExclusion(pattern);
  IdVector<FileId, size_t> closest(graph.files.size());
  for (const ComponentId component : policy.components.ids()) {
    const bool hasExclusions = std::ranges::any_of(policy.components[component].files, isExclusion);
    const auto claim = [&](const std::vector<FileId>& files, size_t closeness) {
      for (const FileId file : files) {
        if (!ownership.ignored[file] && closeness > closest[file] &&
            !(hasExclusions && excludes(policy.components[component], graph.pathOf(file)))) {
          ownership.owner[file] = component;
          closest[file] = closeness;
        }
      }
    };
    for (const std::string& pattern : policy.components[component].files)
      if (!isExclusion(pattern))
        claim(filesMatching(graph, pattern), closenessOf(pattern));
    for (const std::string& folder : policy.components[component].folders)
      claim(filesStartingWith(graph, folder + "/"), closenessOfFolder(folder));
  }
  for (const FileId copy : graph.files.ids()) {
    const std::string& name = graph.files[copy].original;
    if (const std::optional<FileId> original = name.empty() ? std::nullopt : graph.find(name);
        original && ownership.owner[copy] == noId && !ownership.ignored[*original]) {
      ownership.owner[copy] = ownership.owner[*original];
      ownership.ignored[copy] = false; // As a whole build folder often is.
    }
  }
  assignThirdParty(graph, policy, ownership);
  const auto pathOf = [&](FileId id) -> std::string_view {
    const File& file = graph.files[id];
    if (!file.inProject())
      return "";
    return file.original.empty() ? file.path : file.original;
  };
  assignSets(policy, pathOf, ownership);
  return ownership;
}

void assignSets(const Policy& policy, llvm::function_ref<std::string_view(FileId)> pathOf,
                Ownership& ownership) {
  for (size_t index = 0; index < policy.sets.size(); ++index) {
    const NamedSet& set = policy.sets[index];
    const ComponentSet components(set.components);
    Ownership::Selected& selected = ownership.sets[policy.idOfSet(index)];
    selected.components = set.components;
    for (const FileId file : ownership.owner.ids()) {
      const ComponentId owner = ownership.owner[file];
      const bool isInComponent = components.contains(owner);
      selected.files.add(!ownership.ignored[file] &&
                         (policy.isThirdParty(owner) || pathOf(file).empty()
                              ? isInComponent
                              : matchesAnyPath(set.files, pathOf(file), isInComponent)));
    }
  }
}

void assignThirdParty(const IncludeGraph& graph, const Policy& policy, Ownership& ownership) {
  std::vector<ComponentId> claimants;
  std::ranges::copy_if(policy.components.ids(), std::back_inserter(claimants),
                       [&](ComponentId id) { return policy.isThirdParty(id); });
  if (claimants.empty())
    return;
  IdVector<FileId, HeaderClaim> claims(graph.files.size());
  for (const Include& include : graph.includes) {
    HeaderClaim missing;
    (include.target != noId ? claims[include.target] : missing)
        .weigh(include.spelling.text(), claimants, policy);
    if (missing.owner != noId)
      ownership.ownerOfMissing.emplace(include.spelling, missing.owner);
  }
  std::set<std::string_view> searched;
  for (const SearchPath& path : graph.searchPaths)
    searched.insert(path.folders.begin(), path.folders.end());
  for (const FileId file : graph.files.ids()) {
    const std::string_view path = graph.pathOf(file);
    claims[file].weigh(path, claimants, policy);
    // So that CL/** takes /usr/include/CL/cl.h even where that is included as "cl.h".
    for (std::string_view folder = parentOf(path); folder.size() > 1; folder = parentOf(folder))
      if (isAbsolute(path) && searched.contains(folder))
        claims[file].weigh(path.substr(folder.size() + 1), claimants, policy);
    if (claims[file].owner != noId) {
      ownership.owner[file] = claims[file].owner;
      ownership.ignored[file] = false;
    }
  }
}

ComponentId Ownership::ownerOfTarget(const Include& include) const {
  if (include.target != noId)
    return owner[include.target];
  const auto found = ownerOfMissing.find(include.spelling);
  return found != ownerOfMissing.end() ? found->second : noId;
}

bool Ownership::holds(ComponentId id, FileId file) const {
  const auto set = sets.find(id);
  return set != sets.end() ? set->second.files[file] : owner[file] == id;
}

bool Ownership::holdsTarget(ComponentId id, const Include& include) const {
  if (include.target != noId)
    return holds(id, include.target);
  const auto set = sets.find(id);
  return set != sets.end() ? llvm::is_contained(set->second.components, ownerOfTarget(include))
                           : ownerOfTarget(include) == id;
}

std::vector<FileId> Ownership::filesOf(ComponentId id) const {
  std::vector<FileId> files;
  std::ranges::copy_if(owner.ids(), std::back_inserter(files),
                       [&](FileId file) { return !ignored[file] && holds(id, file); });
  return files;
}

std::vector<FileId> filesMatching(const IncludeGraph& graph, const std::string& pattern) {
  if (isExclusion(pattern))
    return filesMatching(graph, pattern.substr(1));
  std::vector<FileId> files = filesStartingWith(graph, literalPrefix(pattern));
  if (takesWholeFolder(pattern))
    return files;
  std::erase_if(files, [&](FileId file) { return !matchesPath(pattern, graph.pathOf(file)); });
  return files;
}

bool namesHeader(const IncludeGraph& graph, const Include& include, const std::string& pattern) {
  return matchesPath(pattern, include.spelling.text()) ||
         (include.target != noId && matchesPath(pattern, graph.pathOf(include.target)));
}

std::vector<IncludeId> entriesFrom(const std::vector<FileId>& files, const IncludeGraph& graph,
                                   const Ownership& ownership) {
  const auto counts = [&](const Include& include) {
    return !include.disabled && (include.target == noId || !ownership.ignored[include.target]);
  };
  const auto leadsOn = [&](const Include& include) {
    return counts(include) && ownership.owner[include.target] == noId;
  };
  std::vector<IncludeId> entries;
  for (const FileId file : reachable(graph, files, leadsOn))
    for (const Include& include : graph.includesOf(file))
      if (const ComponentId used = ownership.ownerOfTarget(include);
          counts(include) && used != noId && used != ownership.owner[file])
        entries.push_back(graph.idOf(include));
  return entries;
}

} // namespace incmap::inline isolation
