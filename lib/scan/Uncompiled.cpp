#include "scan/Uncompiled.h"

#include "graph/GraphBuilder.h"
#include "scan/preprocess/HeaderLookup.h"
#include "scan/unseen/LateGuard.h"
#include "scan/unseen/Namesakes.h"
#include "source/IncludeConditions.h"
#include "support/Collections.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>
#include <set>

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

struct Resolution {
  const SourceFile* file = nullptr;
  bool guessed = false;
};

class Resolver {
public:
  Resolver(const IncludeGraph& graph, const std::vector<std::string>& sources, FileCache& files)
      : graph_(graph), files_(files), searchPathOf_(searchPathsByFile(graph)) {
    std::set<const PathEntry*> seen;
    for (const SearchPath& path : graph.searchPaths) {
      std::vector<const PathEntry*>& folders = folders_[folders_.add({})];
      for (const std::string& folder : path.folders) {
        folders.push_back(&files.probe(joinPath(files.root(), folder)));
        if (seen.insert(folders.back()).second)
          allFolders_.push_back(folders.back());
      }
      for (const PathEntry* folder : std::set(folders.begin(), folders.end()))
        ++pathsWith_[folder];
    }
    for (const std::string& source : sources)
      namesakes_.add(source);
    for (const FileId file : graph.files.ids())
      if (searchPathOf_[file] != noId)
        byFolder_.try_emplace(parentOf(graph.pathOf(file)), searchPathOf_[file]);
  }

  Resolution resolve(const std::string& path, const PathEntry& includer, const Directive& include,
                     HeaderLookup& lookup) const {
    if (const SearchPathId near = searchPathFor(path); near != noId) {
      lookup.use(folders_[near], graph_.searchPaths[near].firstAngled);
      SourceFile* found = lookup.find(include.name, include.angled, *includer.folder).file();
      if (found != nullptr &&
          (include.kind != DirectiveKind::IncludeNext || found != includer.file))
        return {found};
    }
    std::vector<const PathEntry*> folders{includer.folder};
    llvm::append_range(folders, allFolders_);
    for (const PathEntry* folder : std::span(folders).subspan(include.angled ? 1 : 0)) {
      SourceFile* found = files_.probe(*folder, include.name.text()).file;
      if (found == nullptr ||
          (include.kind == DirectiveKind::IncludeNext && found == includer.file))
        continue;
      const SourceFile* nearest = isAbsolute(path) ? found : nearerNamesake(path, include, found);
      const bool isSure = (folder == includer.folder && !include.angled) ||
                          pathsWith_.lookup(folder) == graph_.searchPaths.size();
      return {nearest, nearest != found || !isSure};
    }
    const SourceFile* guessed = isAbsolute(path) ? nullptr : guess(path, include);
    return {guessed, guessed != nullptr};
  }

private:
  SearchPathId searchPathFor(const std::string& path) const {
    if (const std::optional<FileId> file = graph_.find(path); file && searchPathOf_[*file] != noId)
      return searchPathOf_[*file];
    const auto neighbour = byFolder_.find(parentOf(path));
    return neighbour != byFolder_.end() ? neighbour->second : noId;
  }

  /// An unrelated unit's search path says little against a namesake that lies nearer the includer.
  SourceFile* nearerNamesake(const std::string& path, const Directive& include,
                             SourceFile* found) const {
    if (!found->inProject)
      return found;
    const std::vector<std::string_view> nearest = namesakes_.nearest(include.name.text(), path);
    const bool isNearer =
        !nearest.empty() &&
        sharedFolders(nearest.front(), path) > sharedFolders(files_.nameInGraph(found->path), path);
    return isNearer ? files_.probe(joinPath(files_.root(), nearest.front())).file : found;
  }

  /// A bare <name> is far likelier another platform's system header than a project file.
  SourceFile* guess(const std::string& path, const Directive& include) const {
    const std::string_view spelling = include.name.text();
    if (include.angled && !contains(spelling, "/"))
      return nullptr;
    const std::vector<std::string_view> matches = namesakes_.nearest(spelling, path);
    return matches.size() == 1 ? files_.probe(joinPath(files_.root(), matches[0])).file : nullptr;
  }

  const IncludeGraph& graph_;
  FileCache& files_;
  IdVector<FileId, SearchPathId> searchPathOf_;
  IdVector<SearchPathId, std::vector<const PathEntry*>> folders_;
  std::vector<const PathEntry*> allFolders_;
  llvm::DenseMap<const PathEntry*, size_t> pathsWith_; // How many search paths have each folder.
  Namesakes namesakes_;
  std::map<std::string_view, SearchPathId> byFolder_;
};

struct FileIncludes {
  std::string path;
  std::vector<std::pair<Include, std::string>> includes = {}; // Each with its target's name.
  std::map<unsigned, Condition> corrections = {};             // For compiled includes, by line.
  std::string interfaceOf = {}; // The module, if others can import it.
  std::string refusal = {};
  Gap gap = Gap::None;
  std::vector<GuardedInclude> computed = {};
  std::set<std::pair<unsigned, std::string>> spelledByMacro = {}; // Lines and spellings.
};

void readIncludes(FileIncludes& file, const IncludeGraph& graph, const Resolver& resolver,
                  FileCache& files, HeaderLookup& lookup) {
  const PathEntry& entry = files.probe(joinPath(files.root(), file.path));
  if (entry.file == nullptr)
    return;
  const LexedFile& lexed = files.lexed(*entry.file);
  const std::optional<FileId> id = graph.find(file.path);
  const std::span<const Include> compiled = id ? graph.includesOf(*id) : std::span<const Include>();
  file.refusal = lexed.refusal;
  if (!file.refusal.empty()) {
    const bool isOverLimit = files.hash(*entry.file) != 0 ||
                             files.tree().status(entry.realPath).size > limits::sourceBytes;
    file.gap = isOverLimit ? Gap::OverLimit : Gap::Unreadable;
  }
  std::optional<std::vector<GuardedInclude>> corrected = includesWithoutLateGuard(lexed, file.path);
  const bool corrects = corrected.has_value();
  std::string module;
  for (GuardedInclude& guarded :
       corrected ? std::move(*corrected) : includesOf(lexed, /*withModules=*/true)) {
    const Directive& directive = *guarded.directive;
    if (directive.concernsModules() && directive.kind != DirectiveKind::ModuleImport)
      module = split(directive.name.text(), ':').front();
    if (directive.kind == DirectiveKind::ModuleInterface) {
      file.interfaceOf = directive.name.str();
      continue;
    }
    if (directive.isInclude() && !directive.name && !guarded.disabled)
      file.computed.push_back(guarded);
    if (std::ranges::binary_search(compiled, directive.line, {}, &Include::line)) {
      if (corrects)
        file.corrections[directive.line] = std::move(guarded.condition);
      continue;
    }
    const bool namesModule = directive.concernsModules() && !directive.importsHeader;
    const bool namesPartition = namesModule && directive.name.text().starts_with(':');
    const auto [target, guessed] = directive.name && !namesModule
                                       ? resolver.resolve(file.path, entry, directive, lookup)
                                       : Resolution();
    file.includes.emplace_back(
        Include{.line = directive.line,
                .spelling = (namesPartition ? module : "") +
                            (directive.name ? directive.name : directive.text).str(),
                .angled = directive.angled,
                .condition = std::move(guarded.condition),
                .compiled = false,
                .disabled = guarded.disabled,
                .imported = directive.concernsModules(),
                .guessed = guessed},
        target != nullptr ? files.nameInGraph(target->path) : "");
  }
}

/// For each macro that a computed include names, the header names that it is defined as, with
/// their quotes or brackets.
std::map<std::string_view, std::set<std::string_view>>
definedHeaders(const std::vector<FileIncludes>& all, FileCache& files) {
  llvm::DenseSet<uint32_t> macros;
  for (const FileIncludes& file : all)
    for (const GuardedInclude& include : file.computed)
      if (!isAbsolute(file.path))
        macros.insert(include.directive->text.id());
  std::map<std::string_view, std::set<std::string_view>> headers;
  for (const FileIncludes& file : std::span(all).first(macros.empty() ? 0 : all.size())) {
    SourceFile* source = files.probe(joinPath(files.root(), file.path)).file;
    if (source == nullptr)
      continue;
    for (const Directive& define : files.lexed(*source).directives) {
      if (define.kind != DirectiveKind::Define || !macros.contains(define.name.id()))
        continue;
      const std::string_view body =
          llvm::StringRef(define.text.text()).drop_while(isWordCharacter).trim(" \t\\\r\n");
      if (body.size() > 2 && isOneOf(std::string{body.front(), body.back()}, {"<>", "\"\""}))
        headers[define.name.text()].insert(body);
    }
  }
  return headers;
}

void addDefinedTargets(std::vector<FileIncludes>& all, const IncludeGraph& graph,
                       const Resolver& resolver, FileCache& files, HeaderLookup& lookup) {
  auto headers = definedHeaders(all, files);
  for (FileIncludes& file : all) {
    for (const GuardedInclude& computed : file.computed) {
      Directive named = *computed.directive;
      for (const std::string_view header : headers[computed.directive->text.text()]) {
        named.name = files.strings().intern(header.substr(1, header.size() - 2));
        named.angled = header.front() == '<';
        file.spelledByMacro.emplace(named.line, named.name.str());
        const auto isSame = [&](const Include& include) {
          return include.line == named.line && include.spelling == named.name.text();
        };
        if (const std::optional<FileId> id = graph.find(file.path);
            id && std::ranges::any_of(graph.includesOf(*id), isSame))
          continue;
        const auto [target, guessed] = resolver.resolve(
            file.path, files.probe(joinPath(files.root(), file.path)), named, lookup);
        file.includes.emplace_back(Include{.line = named.line,
                                           .spelling = named.name.str(),
                                           .angled = named.angled,
                                           .condition = computed.condition,
                                           .compiled = false,
                                           .guessed = guessed,
                                           .spelledByMacro = true},
                                   target != nullptr ? files.nameInGraph(target->path) : "");
      }
    }
  }
}

/// An import names a module, whose file only the declarations of all the sources tell.
void resolveImports(std::vector<FileIncludes>& all) {
  std::map<std::string_view, std::vector<std::string_view>> interfaces;
  for (const FileIncludes& file : all)
    if (!file.interfaceOf.empty())
      interfaces[file.interfaceOf].push_back(file.path);
  for (FileIncludes& file : all) {
    for (auto& [include, target] : file.includes) {
      const auto found = include.imported ? interfaces.find(include.spelling) : interfaces.end();
      if (found == interfaces.end())
        continue;
      // As for a compiled import, the nearest of several is meant.
      target = std::ranges::max(
          found->second, {}, [&](std::string_view path) { return sharedFolders(path, file.path); });
      include.guessed = found->second.size() > 1;
    }
  }
}

std::vector<FileIncludes> readAll(std::vector<std::string> sources, const IncludeGraph& graph,
                                  FileCache& files, const Workers& workers,
                                  ComputedTargets computed) {
  for (const File& file : graph.files)
    if (file.inProject())
      sources.push_back(file.path);
  sortUnique(sources);
  const Resolver resolver(graph, sources, files);
  std::vector<HeaderLookup> lookups(workers.count, HeaderLookup(files));

  std::set<std::string> known(sources.begin(), sources.end());
  std::vector<FileIncludes> all;
  all.reserve(sources.size());
  for (const std::string& source : sources)
    all.push_back({source});
  for (const File& file : graph.files)
    if (graph.hasOutsideIncludes && known.insert(file.path).second)
      all.push_back({file.path});
  for (size_t done = 0; done < all.size();) { // Includes may lead to files with other extensions.
    const size_t first = std::exchange(done, all.size());
    workers.run("reading sources", done - first, [&](size_t index, unsigned worker) {
      readIncludes(all[first + index], graph, resolver, files, lookups[worker]);
    });
    if (first == 0 && computed == ComputedTargets::Defined)
      addDefinedTargets(all, graph, resolver, files, lookups.front());
    std::vector<FileIncludes> more;
    for (const FileIncludes& file : std::span(all).subspan(first))
      for (const auto& [include, target] : file.includes)
        if (!target.empty() && (graph.hasOutsideIncludes || !isAbsolute(target)) &&
            known.insert(target).second)
          more.push_back({target});
    llvm::append_range(all, more);
  }
  resolveImports(all);
  return all;
}

void amendCompiled(const FileIncludes& file, IncludeGraph& graph) {
  const std::optional<FileId> id = graph.find(file.path);
  if (!id || (file.corrections.empty() && file.spelledByMacro.empty()))
    return;
  for (const Include& each : graph.includesOf(*id)) {
    Include& include = graph.includes[graph.idOf(each)];
    if (const auto found = file.corrections.find(include.line); found != file.corrections.end())
      include.condition = found->second;
    include.spelledByMacro = file.spelledByMacro.contains({include.line, include.spelling});
  }
}

} // namespace

Diagnostics addUncompiledIncludes(IncludeGraph& graph, FileCache& files, const Workers& workers,
                                  ComputedTargets computed) {
  const TreeListing listing = files.tree().listSources(files.root());
  std::vector<FileIncludes> all = readAll(listing.files, graph, files, workers, computed);
  std::unordered_map<std::string, FileId> ids;
  for (const FileId file : graph.files.ids())
    ids.emplace(graph.pathOf(file), file);
  const auto idOf = [&](const std::string& path) {
    const auto [entry, isNew] = ids.try_emplace(path, graph.files.size());
    if (isNew)
      graph.files.add({path});
    return entry->second;
  };

  for (const FileIncludes& file : all)
    amendCompiled(file, graph);

  Diagnostics unread;
  for (const UnreadableFolder& folder : listing.unreadable)
    unread.push_back({.message = "not searched for includes: cannot read the folder: " +
                                 folder.error.message() + "; check its permissions",
                      .file = folder.path,
                      .gap = Gap::Unreadable});
  for (FileIncludes& file : all) {
    const FileId id = idOf(file.path);
    if (!file.refusal.empty())
      unread.push_back({.message = "not searched for includes: " + file.refusal,
                        .file = file.path,
                        .gap = file.gap});
    for (auto& [include, target] : file.includes) {
      include.file = id;
      include.target = target.empty() ? noId : idOf(target);
      graph.includes.add(std::move(include));
    }
  }
  sortTables(graph);
  return unread;
}

} // namespace incmap
