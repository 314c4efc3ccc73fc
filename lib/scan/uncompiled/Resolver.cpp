#include "scan/uncompiled/Resolver.h"

#include "graph/BatchWalker.h"
#include "support/Collections.h"
#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>

namespace incmap::inline scan {
namespace {

/// For each file, the search path of a unit that reaches it; noId if none does.
IdVector<FileId, SearchPathId> searchPathsByFile(const IncludeGraph& graph) {
  IdVector<FileId, SearchPathId> chosen(graph.files.size());
  for (BatchWalker batch(graph); batch.next();) {
    std::map<SearchPathId, BatchWalker::Mask> users;
    for (const UnitId unit : batch.unitsIn(batch.wholeBatch()))
      users[graph.units[unit].searchPath] |= batch.maskOf(unit);
    for (const ViewId view : batch.views()) {
      SearchPathId& path = chosen[graph.views[view].file];
      for (auto each = users.begin(); each != users.end() && each->first < path; ++each)
        if ((each->second & batch.reaching(view)) != 0)
          path = each->first;
    }
  }
  return chosen;
}

} // namespace

Resolver::Resolver(const IncludeGraph& graph, FileCache& files)
    : graph_(graph), files_(files), root_(files.probe(files.root())),
      searchPathOf_(searchPathsByFile(graph)), namesakes_(graph.projectPaths()) {
  llvm::DenseMap<const PathEntry*, size_t> pathsWith;
  llvm::StringMap<const PathEntry*> byName;
  for (const SearchPath& path : graph.searchPaths) {
    std::vector<const PathEntry*> folders;
    for (const std::string& folder : path.folders) {
      const PathEntry*& entry = byName[folder];
      if (entry == nullptr)
        entry = &files.probe(root_, folder);
      folders.push_back(entry);
      if (pathsWith.try_emplace(entry, 0).second)
        allFolders_.push_back(entry);
    }
    folders_.add(folders);
    sortUnique(folders);
    for (const PathEntry* folder : folders)
      ++pathsWith[folder];
  }
  for (const PathEntry* folder : allFolders_)
    isInEveryPath_.push_back(pathsWith[folder] == graph.searchPaths.size());
  for (const FileId file : graph.files.ids())
    if (searchPathOf_[file] != noId)
      byFolder_.try_emplace(parentOf(graph.pathOf(file)), searchPathOf_[file]);
}

SearchPathId Resolver::searchPathFor(std::string_view path, FileId file) const {
  return file != noId && searchPathOf_[file] != noId ? searchPathOf_[file]
                                                     : byFolder_.lookup(parentOf(path));
}

Resolver::Cursor::Cursor(const Resolver& resolver)
    : resolver_(resolver), near_(resolver.files_), anywhere_(resolver.files_) {
  anywhere_.use(resolver.allFolders_, 0);
}

void Resolver::Cursor::enter(std::string_view path, FileId file, const PathEntry& includer) {
  const SearchPathId near = resolver_.searchPathFor(path, file);
  if (includer_ == nullptr || includer_->folder != includer.folder ||
      parentOf(path_) != parentOf(path) || near != (hasNear_ ? inUse_ : noId))
    ++place_;
  path_ = path;
  includer_ = &includer;
  hasNear_ = near != noId;
  if (hasNear_ && std::exchange(inUse_, near) != near)
    near_.use(resolver_.folders_[near], resolver_.graph_.searchPaths[near].firstAngled);
}

/// An unrelated unit's search path says little against a namesake that lies nearer the includer.
const SourceFile* Resolver::Cursor::nearerNamesake(const Name& name,
                                                   const SourceFile* found) const {
  // A file that includes its own name wraps a more general one, and not its likeness next door.
  if (!found->inProject || endsWithPath(path_, name.spelling.text()))
    return found;
  const std::string& root = resolver_.files_.root();
  const std::string_view path =
      std::string_view(found->path).substr(root == "/" ? 1 : root.size() + 1);
  if (name.candidates->size() == 1 && name.candidates->front() == path)
    return found;
  const Namesakes::Paths nearest = nearestOf(*name.candidates, path_, 1);
  const bool isNearer =
      !nearest.empty() && sharedFolders(nearest.front(), path_) > sharedFolders(path, path_);
  return isNearer ? resolver_.files_.probe(resolver_.root_, nearest.front()).file : found;
}

/// A bare <name> that several files have, such as <config.h>, is likelier some other system's.
const SourceFile* Resolver::Cursor::guess(const Name& name, bool angled) const {
  if (angled && !contains(name.pooled.text(), "/") && name.candidates->size() > 1)
    return nullptr;
  const Namesakes::Paths matches = nearestOf(*name.candidates, path_, 2);
  return matches.size() == 1 ? resolver_.files_.probe(resolver_.root_, matches[0]).file : nullptr;
}

Resolution Resolver::Cursor::resolve(const Sought& include) {
  // Most such names are in one folder only, so nothing is gained by remembering them.
  const PathEntry& beside = *includer_->folder;
  if (!include.angled && !include.isNext && !contains(include.name, "/"))
    if (const PathEntry& entry = resolver_.files_.probe(beside, include.name);
        entry.file != nullptr && parentOf(entry.realPath) == beside.realPath)
      return {include.name, entry.file};

  const auto [known, isNew] = names_.try_emplace(include.name);
  Name& name = known->second;
  if (isNew)
    name = {include.name, resolver_.files_.strings().intern(include.name)};
  // A file never stands for its own include, so one of that name needs its own answer.
  if (include.isNext || nameOf(path_) == nameOf(include.name))
    return search(name, include);
  if (name.place != place_ || name.angled != include.angled)
    name.last = search(name, include);
  name.place = place_;
  name.angled = include.angled;
  return name.last;
}

Resolution Resolver::Cursor::search(Name& name, const Sought& include) {
  const PathEntry& beside = *includer_->folder;
  const auto serves = [&](const FoundHeader& found) {
    return found.file() != nullptr && (!include.isNext || found.file() != includer_->file);
  };
  if (hasNear_)
    if (const FoundHeader found = near_.find(name.pooled, include.angled, beside); serves(found))
      return {name.spelling, found.file()};
  FoundHeader found = anywhere_.find(name.pooled, include.angled, beside);
  while (found.entry != nullptr && !serves(found))
    found = anywhere_.search(name.pooled, static_cast<unsigned>(found.folder + 1));

  if (name.candidates == nullptr)
    name.candidates = &resolver_.namesakes_.endingIn(include.name);
  const bool isOutside = isAbsolute(path_);
  if (found.entry == nullptr) {
    const SourceFile* guessed = isOutside ? nullptr : guess(name, include.angled);
    return {name.spelling, guessed, guessed != nullptr};
  }
  const SourceFile* nearest = isOutside ? found.file() : nearerNamesake(name, found.file());
  const bool isSure =
      found.folder < 0 || resolver_.isInEveryPath_[static_cast<size_t>(found.folder)];
  return {name.spelling, nearest, nearest != found.file() || !isSure};
}

} // namespace incmap::inline scan
