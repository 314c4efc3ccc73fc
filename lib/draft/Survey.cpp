#include "draft/Survey.h"

#include "draft/Vocabulary.h"
#include "scan/uncompiled/Uncompiled.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

namespace incmap::inline draft {
namespace {

/// With no search path, a bare <name> is taken for a system header. But a file of that name in an
/// include/ folder is there to be found this way.
void resolvePublicNames(IncludeGraph& graph, const std::vector<FileId>& files) {
  std::map<std::string_view, std::vector<FileId>> byName;
  for (const FileId file : files)
    if (namesPublicHeaders(nameOf(parentOf(graph.pathOf(file)))))
      byName[nameOf(graph.pathOf(file))].push_back(file);
  for (Include& include : graph.includes)
    if (const auto found = byName.find(include.spelling.text());
        include.target == noId && found != byName.end() && found->second.size() == 1)
      include.target = found->second.front();
}

} // namespace

Survey::Survey(const std::string& root, const std::vector<std::string>& builds,
               const SourceTree& tree, const Workers& workers)
    : tree_(tree), root_(root) {
  FileCache files(tree, root);
  Digests digests;
  unread = addUncompiledIncludes(graph_, {}, digests, files, workers);
  std::vector<std::string> buildFolders;
  for (const std::string& build : builds) {
    const std::string path = tree.resolvedPath(build);
    const std::string folder = tree.isFile(path) ? std::string(parentOf(path)) : path;
    if (folder != root && isUnder(folder, root))
      buildFolders.push_back(shortenPath(folder, root));
  }

  FileSet surveyed(graph_.files.size());
  clients_ = surveyed;
  for (const FileId file : graph_.files.ids()) {
    const std::string& path = pathOf(file);
    if (!graph_.files[file].inProject() ||
        std::ranges::any_of(buildFolders, [&](const auto& build) { return isUnder(path, build); }))
      continue;
    const std::vector<std::string_view> names = split(parentOf(path), '/');
    if (const auto ignored = std::ranges::find_if(names, namesIgnoredCode);
        ignored != names.end()) {
      ignoredNames.emplace(*ignored);
    } else {
      surveyed[file] = true;
      clients_[file] = std::ranges::any_of(names, namesClientCode);
      addFile(file);
    }
  }

  resolvePublicNames(graph_, at("").files);
  includes_ = includers_ = IdVector<FileId, std::vector<const Include*>>(graph_.files.size());
  for (const FileId file : at("").files) {
    for (const std::string_view header : foreignHeadersOf(file))
      foreign_[header] += isClient(file) ? 0U : 1U;
    for (const Include& include : graph_.includesOf(file)) {
      if (include.target != noId && surveyed[include.target] && !include.disabled) {
        includes_[file].push_back(&include);
        includers_[include.target].push_back(&include);
      }
    }
  }
  for (const auto& [path, folder] : folders_)
    if (std::ranges::any_of(split(path, '/'), namesPublicHeaders))
      publicFolders_.push_back(path);
}

void Survey::addFile(FileId file) {
  const std::string& path = pathOf(file);
  const bool isListed = isCFamilyFile(path) && !path.starts_with('.') && !contains(path, "/.");
  std::string folder;
  folders_[folder].files.push_back(file);
  for (const std::string_view name : split(parentOf(path), '/')) {
    if (name.empty())
      return;
    folders_[folder].children.emplace(name);
    folder = joinPath(folder, name);
    folders_[folder].files.push_back(file);
    folders_[folder].fitsGroup |= isListed;
  }
}

std::vector<std::string_view> Survey::foreignHeadersOf(FileId file) const {
  std::vector<std::string_view> headers;
  for (const Include& include : graph_.includesOf(file))
    if (include.target == noId && !include.disabled)
      headers.push_back(include.spelling.text());
  sortUnique(headers);
  return headers;
}

bool Survey::isProgram(FileId file) const {
  if (!isCFamilySource(pathOf(file)))
    return false;
  try {
    const FileContent content = tree_.readText(joinPath(root_, pathOf(file)), limits::sourceBytes);
    return std::ranges::any_of(
        std::array{"int main(", "int main (", "auto main(", "\nmain(", "\nmain ("},
        [&](std::string_view start) { return contains(content, start); });
  } catch (const InputError&) {
    return false; // `unread` names it.
  }
}

} // namespace incmap::inline draft
