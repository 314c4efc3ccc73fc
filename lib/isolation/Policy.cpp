#include "isolation/Policy.h"

#include "support/Glob.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap {
namespace {

/// Files are sorted by path, so only one run of them can match.
std::vector<FileId> filesMatching(const IncludeGraph& graph, const std::string& pattern) {
  const std::string_view prefix = literalPrefix(pattern);
  std::vector<FileId> matching;
  for (auto file = std::ranges::lower_bound(graph.files, prefix, {}, &File::path);
       file != graph.files.end() && file->path.starts_with(prefix); ++file)
    if (file->inProject() && matchesPath(pattern, file->path))
      matching.push_back(graph.files.idOf(*file));
  return matching;
}

size_t closenessOf(const std::string& pattern) {
  return literalPrefix(pattern).size() + 1;
}

} // namespace

ComponentId Policy::ownerOf(std::string_view file) const {
  ComponentId owner = noId;
  size_t closest = 0;
  for (const ComponentId component : components.ids()) {
    for (const std::string& pattern : components[component].files) {
      const size_t closeness = closenessOf(pattern);
      if (closeness > closest && matchesPath(pattern, file)) {
        owner = component;
        closest = closeness;
      }
    }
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

Ownership assignOwners(const IncludeGraph& graph, const Policy& policy) {
  Ownership ownership{IdVector<FileId, ComponentId>(graph.files.size()),
                      FileSet(graph.files.size())};
  for (const std::string& pattern : policy.ignore)
    for (const FileId file : filesMatching(graph, pattern))
      ownership.ignored[file] = true;
  IdVector<FileId, size_t> closest(graph.files.size());
  for (const ComponentId component : policy.components.ids()) {
    for (const std::string& pattern : policy.components[component].files) {
      for (const FileId file : filesMatching(graph, pattern)) {
        if (!ownership.ignored[file] && closenessOf(pattern) > closest[file]) {
          ownership.owner[file] = component;
          closest[file] = closenessOf(pattern);
        }
      }
    }
  }
  return ownership;
}

Diagnostics findIdlePatterns(const IncludeGraph& graph, const Policy& policy) {
  const auto isIdle = [&](const std::string& pattern) {
    return filesMatching(graph, pattern).empty();
  };
  Diagnostics idle;
  for (const Component& component : policy.components)
    for (const std::string& pattern : component.files)
      if (!component.optional && isIdle(pattern))
        idle.push_back(
            {Severity::Warning,
             fmt::format(
                 "the pattern '{}' of component {} matches no file; patterns start at the root",
                 pattern, component.name),
             policy.path, component.line});
  for (const std::string& pattern : policy.ignore)
    if (isIdle(pattern))
      idle.push_back({Severity::Warning,
                      fmt::format("the ignore pattern '{}' matches no file", pattern),
                      policy.path});
  return idle;
}

} // namespace incmap
