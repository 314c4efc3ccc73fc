#include "isolation/Policy.h"

#include "support/Glob.h"

#include <fmt/core.h>

#include <algorithm>

namespace incmap {

ComponentId Policy::ownerOf(std::string_view file) const {
  ComponentId owner = noId;
  size_t closest = 0;
  for (ComponentId component = 0; component < components.size(); ++component) {
    for (const std::string& pattern : components[component].files) {
      const size_t closeness = literalPrefix(pattern).size() + 1;
      if (closeness > closest && matchesPath(pattern, file)) {
        owner = component;
        closest = closeness;
      }
    }
  }
  return owner;
}

ComponentId Policy::ownerOfName(const std::string& baseName) const {
  for (ComponentId component = 0; component < components.size(); ++component)
    if (matchesAnyName(components[component].names, baseName))
      return component;
  return noId;
}

const std::string& Policy::nameOf(ComponentId component) const {
  static const std::string unowned = "(no component)";
  return component == noId ? unowned : components[component].name;
}

Ownership assignOwners(const IncludeGraph& graph, const Policy& policy) {
  Ownership ownership;
  for (const File& file : graph.files) {
    const bool ignored = file.inProject() && matchesAnyPath(policy.ignore, file.path);
    ownership.ignored.push_back(ignored);
    ownership.owner.push_back(file.inProject() && !ignored ? policy.ownerOf(file.path) : noId);
  }
  return ownership;
}

Diagnostics findIdlePatterns(const IncludeGraph& graph, const Policy& policy) {
  const auto isIdle = [&](const std::string& pattern) {
    return std::ranges::none_of(graph.files, [&](const File& file) {
      return file.inProject() && matchesPath(pattern, file.path);
    });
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
