#include "project/NamedFiles.h"

#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline project {

FileSet filesNamed(const std::string& operand, const IncludeGraph& graph,
                   const ProjectSpec& project) {
  const auto select = [&](const std::function<bool(const std::string&)>& matches) {
    FileSet selected;
    for (const File& file : graph.files)
      selected.add(matches(file.path));
    return selected;
  };
  for (const std::string& place :
       {project.tree.absolutePath(operand), joinPath(project.root, operand)}) {
    const std::string real = project.tree.resolvedPath(place);
    FileSet selected = select(
        [&](const std::string& path) { return isUnder(joinPath(project.root, path), real); });
    if (llvm::is_contained(selected, true))
      return selected;
  }
  std::vector<std::string> endings;
  std::vector<std::string> names;
  for (const File& file : graph.files) {
    if (endsWithPath(file.path, operand))
      endings.push_back(file.path);
    names.push_back(contains(operand, "/") ? file.path : std::string(nameOf(file.path)));
  }
  if (endings.size() > 1)
    fail("", "'{}' could be {}; give more of its path", operand, someOf(endings));
  for (const Component& component : project.config.policy.components)
    names.push_back(component.name);
  if (endings.empty())
    fail("", "'{}' is no component, and no file or folder of the project; {}", operand,
         suggestion(operand, names));
  return select([&](const std::string& path) { return path == endings.front(); });
}

FileSet filesNamed(const std::string& operand, const IncludeGraph& graph,
                   const Ownership& ownership, const ProjectSpec& project) {
  const std::vector<ComponentId> ids = project.config.policy.idsNamed(operand);
  if (ids.empty())
    return filesNamed(operand, graph, project);
  FileSet files;
  for (const FileId file : graph.files.ids())
    files.add(std::ranges::any_of(ids, [&](ComponentId id) { return ownership.holds(id, file); }));
  return files;
}

} // namespace incmap::inline project
