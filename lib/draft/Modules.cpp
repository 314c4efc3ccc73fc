#include "draft/Modules.h"

#include "draft/Siblings.h"
#include "draft/Vocabulary.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline draft {
namespace {

/// The subfolder with the most files among those whose name fits; empty if none does.
std::string largestChild(const std::string& folder, const Survey& survey,
                         const std::function<bool(std::string_view)>& fits) {
  std::string largest;
  for (const std::string& name : survey.at(folder).children)
    if (const std::string child = joinPath(folder, name);
        fits(name) &&
        (largest.empty() || survey.at(child).files.size() > survey.at(largest).files.size()))
      largest = child;
  return largest;
}

/// Follows folders that hold nearly all, as in src/acme/net and src/acme/ui, until `stops`.
std::string descend(std::string folder, const Survey& survey,
                    const std::function<bool(const std::string&)>& stops) {
  while (!stops(folder)) {
    const std::string child = largestChild(folder, survey, [](std::string_view) { return true; });
    if (child.empty() || survey.at(child).children.empty() ||
        10 * survey.at(child).files.size() < 9 * survey.at(folder).files.size())
      break;
    folder = child;
  }
  return folder;
}

void addTwin(Modules& layout, const Survey& survey) {
  layout.twin = publicTwinOf(layout.parent, false, survey);
  if (layout.twin.empty())
    return;
  std::erase_if(layout.all,
                [&](const Module& module) { return isUnder(layout.twin, module.folders.front()); });
  const std::set<std::string>& names = survey.at(layout.twin).children;
  const auto shared = std::ranges::count_if(
      layout.all, [&](const Module& module) { return names.contains(module.name); });
  layout.takesWholeTwin = 2 * static_cast<size_t>(shared) >= names.size();
  for (const std::string& name : names) {
    const std::string folder = joinPath(layout.twin, name);
    auto module = std::ranges::find(layout.all, name, &Module::name);
    if (!survey.at(folder).fitsGroup || (module == layout.all.end() && !layout.takesWholeTwin))
      continue;
    if (module == layout.all.end())
      module = layout.all.insert(module, {name, {}, {}});
    module->folders.push_back(folder);
    llvm::append_range(module->files, survey.at(folder).files);
  }
}

/// A public header goes to the one module that has its name, or a source of its name.
size_t addLooseHeaders(Modules& layout, const std::string& headers, FileSet claimed,
                       const Survey& survey) {
  std::map<std::string, std::set<size_t>> byStem;
  for (size_t index = 0; index < layout.all.size(); ++index) {
    for (const FileId file : layout.all[index].files) {
      if (claimed[file])
        continue;
      claimed[file] = true;
      byStem[lowerCase(layout.all[index].name)].insert(index);
      if (isCFamilySource(survey.pathOf(file)))
        byStem[lowerCase(stemOf(survey.pathOf(file)))].insert(index);
    }
  }
  size_t added = 0;
  for (const FileId file : survey.at(headers).files) {
    const auto found = byStem.find(lowerCase(stemOf(survey.pathOf(file))));
    if (claimed[file] || isCFamilySource(survey.pathOf(file)) || found == byStem.end() ||
        found->second.size() > 1)
      continue;
    Module& module = layout.all[*found->second.begin()];
    module.looseHeaders.push_back(survey.pathOf(file));
    module.files.push_back(file);
    ++added;
  }
  return added;
}

} // namespace

Modules findModules(const Survey& survey, const FileSet& claimed) {
  constexpr size_t mostLooseHeaders = 12;
  Modules layout;
  layout.home = descend("", survey, [&](const std::string& folder) {
    return std::ranges::any_of(survey.at(folder).children, [](const std::string& name) {
      return namesSourceRoot(name) || namesPublicHeaders(name);
    });
  });
  const std::string headers = largestChild(layout.home, survey, namesPublicHeaders);
  const std::string sources = largestChild(layout.home, survey, namesSourceRoot);
  for (const std::string& folder : {sources, headers})
    if (!folder.empty())
      layout.library.push_back(folder);

  layout.parent =
      sources.empty() ? layout.home : descend(sources, survey, [&](const std::string& folder) {
        return survey.at(folder).children.size() > 1;
      });
  for (const std::string& name : survey.at(layout.parent).children)
    if (const std::string folder = joinPath(layout.parent, name);
        survey.at(folder).fitsGroup && folder != headers &&
        !(sources.empty() && (namesClientCode(name) || namesBindings(name))))
      layout.all.push_back({name, {folder}, survey.at(folder).files});
  addTwin(layout, survey);

  if (Modules listed = layout;
      !headers.empty() && addLooseHeaders(listed, headers, claimed, survey) <= mostLooseHeaders)
    return listed;
  return layout;
}

} // namespace incmap::inline draft
