#include "isolation/Policy.h"

#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap {
namespace {

/// Files are sorted by path, so those with one prefix lie together.
std::vector<FileId> filesStartingWith(const IncludeGraph& graph, std::string_view prefix) {
  std::vector<FileId> found;
  for (auto file = std::ranges::lower_bound(graph.files, prefix, {}, &File::path);
       file != graph.files.end() && file->path.starts_with(prefix); ++file)
    if (file->inProject())
      found.push_back(graph.files.idOf(*file));
  return found;
}

size_t closenessOf(const std::string& pattern) {
  return literalPrefix(pattern).size() + 1;
}

/// That of the pattern `folder/**`.
size_t closenessOfFolder(const std::string& folder) {
  return folder.size() + 2;
}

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
  return ownership;
}

std::vector<FileId> filesMatching(const IncludeGraph& graph, const std::string& pattern) {
  std::vector<FileId> files = filesStartingWith(graph, literalPrefix(pattern));
  std::erase_if(files, [&](FileId file) { return !matchesPath(pattern, graph.pathOf(file)); });
  return files;
}

bool namesHeader(const IncludeGraph& graph, const Include& include, const std::string& pattern) {
  return matchesPath(pattern, include.spelling) ||
         (include.target != noId && matchesPath(pattern, graph.pathOf(include.target)));
}

std::string anyFileIn(std::string_view folder) {
  return joinPath(folder, "\1/\1"); // No pattern spells this name out.
}

} // namespace incmap
