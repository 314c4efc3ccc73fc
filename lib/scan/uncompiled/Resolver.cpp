#include "scan/uncompiled/Resolver.h"

#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap {
namespace {

/// For each file, the search path of a unit that reaches it; noId if none does.
IdVector<FileId, SearchPathId> searchPathsByFile(const IncludeGraph& graph) {
  IdVector<FileId, SearchPathId> chosen(graph.files.size());
  UnitWalker walker(graph);
  for (const Unit& unit : graph.units)
    for (const ViewId view : walker.viewsOf(unit))
      chosen[graph.views[view].file] = std::min(chosen[graph.views[view].file], unit.searchPath);
  return chosen;
}

} // namespace

Resolver::Resolver(const IncludeGraph& graph, const std::vector<std::string>& sources,
                   FileCache& files)
    : graph_(graph), files_(files), root_(files.probe(files.root())),
      searchPathOf_(searchPathsByFile(graph)) {
  llvm::StringMap<const PathEntry*> byName;
  for (const SearchPath& path : graph.searchPaths) {
    std::vector<const PathEntry*> folders;
    for (const std::string& folder : path.folders) {
      const PathEntry*& entry = byName[folder];
      if (entry == nullptr)
        entry = &files.probe(root_, folder);
      folders.push_back(entry);
      if (pathsWith_.try_emplace(entry, 0).second)
        allFolders_.push_back(entry);
    }
    folders_.add(folders);
    sortUnique(folders);
    for (const PathEntry* folder : folders)
      ++pathsWith_[folder];
  }
  for (const std::string& source : sources)
    namesakes_.add(source);
  for (const FileId file : graph.files.ids())
    if (searchPathOf_[file] != noId)
      byFolder_.try_emplace(parentOf(graph.pathOf(file)), searchPathOf_[file]);
}

SearchPathId Resolver::searchPathFor(const std::string& path) const {
  if (const std::optional<FileId> file = graph_.find(path); file && searchPathOf_[*file] != noId)
    return searchPathOf_[*file];
  const auto neighbour = byFolder_.find(parentOf(path));
  return neighbour != byFolder_.end() ? neighbour->second : noId;
}

/// An unrelated unit's search path says little against a namesake that lies nearer the includer.
const SourceFile* Resolver::nearerNamesake(const std::string& path, const Sought& include,
                                           const SourceFile* found) const {
  if (!found->inProject)
    return found;
  const std::vector<std::string_view> nearest = namesakes_.nearest(include.name.text(), path, 1);
  const bool isNearer =
      !nearest.empty() &&
      sharedFolders(nearest.front(), path) > sharedFolders(files_.nameInGraph(found->path), path);
  return isNearer ? files_.probe(root_, nearest.front()).file : found;
}

/// A bare <name> is far likelier another platform's system header than a project file.
const SourceFile* Resolver::guess(const std::string& path, const Sought& include) const {
  const std::string_view spelling = include.name.text();
  if (include.angled && !contains(spelling, "/"))
    return nullptr;
  const std::vector<std::string_view> matches = namesakes_.nearest(spelling, path, 2);
  return matches.size() == 1 ? files_.probe(root_, matches[0]).file : nullptr;
}

Resolver::Cursor::Cursor(const Resolver& resolver)
    : resolver_(resolver), near_(resolver.files_), anywhere_(resolver.files_) {
  anywhere_.use(resolver.allFolders_, 0);
}

void Resolver::Cursor::enter(const std::string& path, const PathEntry& includer) {
  path_ = &path;
  includer_ = &includer;
  const SearchPathId near = resolver_.searchPathFor(path);
  hasNear_ = near != noId;
  if (hasNear_ && std::exchange(inUse_, near) != near)
    near_.use(resolver_.folders_[near], resolver_.graph_.searchPaths[near].firstAngled);
}

Resolution Resolver::Cursor::resolve(const Sought& include) {
  const PathEntry& beside = *includer_->folder;
  const auto serves = [&](const FoundHeader& found) {
    return found.file() != nullptr && (!include.isNext || found.file() != includer_->file);
  };
  if (hasNear_)
    if (const FoundHeader found = near_.find(include.name, include.angled, beside); serves(found))
      return {found.file()};
  FoundHeader found = anywhere_.find(include.name, include.angled, beside);
  while (found.entry != nullptr && !serves(found))
    found = anywhere_.search(include.name, static_cast<unsigned>(found.folder + 1));

  const bool isOutside = isAbsolute(*path_);
  if (found.entry == nullptr) {
    const SourceFile* guessed = isOutside ? nullptr : resolver_.guess(*path_, include);
    return {guessed, guessed != nullptr};
  }
  const SourceFile* nearest =
      isOutside ? found.file() : resolver_.nearerNamesake(*path_, include, found.file());
  const bool isSure =
      found.folder < 0 ||
      resolver_.pathsWith_.lookup(resolver_.allFolders_[static_cast<size_t>(found.folder)]) ==
          resolver_.graph_.searchPaths.size();
  return {nearest, nearest != found.file() || !isSure};
}

} // namespace incmap
