#include "isolation/Policy.h"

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

/// The best claim so far on one third-party header.
struct HeaderClaim {
  ComponentId owner = noId;
  size_t closeness = 0;

  void weigh(std::string_view name, const std::vector<ComponentId>& claimants,
             const Policy& policy) {
    for (const ComponentId component : claimants)
      for (const std::string& pattern : policy.components[component].headers)
        if (closenessOf(pattern) > closeness && matchesPath(pattern, name))
          *this = {component, closenessOf(pattern)};
  }
};

} // namespace

bool Exception::coversPair(ComponentId start, ComponentId end) const {
  return (!from || llvm::is_contained(*from, start)) && (!to || llvm::is_contained(*to, end));
}

bool Exception::coversInclude(const IncludeGraph& graph, const Include& include) const {
  return (file.empty() || matchesAnyPath(file, graph.pathOf(include.file))) &&
         (target.empty() || std::ranges::any_of(target, [&](const std::string& pattern) {
            return namesHeader(graph, include, pattern);
          }));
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
      if (closenessOf(pattern) > closest && matchesPath(pattern, file))
        claim(closenessOf(pattern));
    for (const std::string& folder : components[component].folders)
      if (isUnder(file, folder))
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

const std::string& Policy::nameOf(ComponentId component) const {
  static const std::string unowned = "(no component)";
  return component == noId ? unowned : components[component].name;
}

bool Policy::isThirdParty(ComponentId component) const {
  return component != noId && components[component].isThirdParty();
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
    return std::ranges::any_of(group.patterns, [&](const std::string& pattern) {
      return mayMatchBelow(pattern + "/**", folder);
    });
  };
  return !ignoresFolder(folder) &&
         (std::ranges::any_of(components, takesFiles) || std::ranges::any_of(groups, takesFolders));
}

bool Policy::ignoresFolder(std::string_view folder) const {
  return matchesAnyPath(ignore, anyFileIn(folder));
}

Ownership assignOwners(const IncludeGraph& graph, const Policy& policy) {
  Ownership ownership{IdVector<FileId, ComponentId>(graph.files.size()),
                      FileSet(graph.files.size())};
  for (const std::string& pattern : policy.ignore)
    for (const FileId file : filesMatching(graph, pattern))
      ownership.ignored[file] = true;
  IdVector<FileId, size_t> closest(graph.files.size());
  for (const ComponentId component : policy.components.ids()) {
    const auto claim = [&](const std::vector<FileId>& files, size_t closeness) {
      for (const FileId file : files) {
        if (!ownership.ignored[file] && closeness > closest[file]) {
          ownership.owner[file] = component;
          closest[file] = closeness;
        }
      }
    };
    for (const std::string& pattern : policy.components[component].files)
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
  return ownership;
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

std::vector<FileId> filesMatching(const IncludeGraph& graph, const std::string& pattern) {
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

std::string anyFileIn(std::string_view folder) {
  return joinPath(folder, "\1/\1"); // No pattern spells this name out.
}

} // namespace incmap::inline isolation
