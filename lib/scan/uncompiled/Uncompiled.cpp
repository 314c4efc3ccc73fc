#include "scan/uncompiled/Uncompiled.h"

#include "graph/Dispatchers.h"
#include "graph/Tables.h"
#include "scan/uncompiled/ComputedNames.h"
#include "scan/uncompiled/Resolver.h"
#include "source/Concealer.h"
#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace incmap::inline scan {
namespace {

/// Until the graph has its files.
struct NewInclude {
  Include include;
  const SourceFile* target = nullptr;
};

struct FileIncludes {
  std::string_view path;
  FileId id = noId;                 // noId if the graph lacks it.
  const PathEntry* entry = nullptr; // Null unless it was read.
  bool isRealName = false;
  std::vector<NewInclude> includes = {};
  std::string_view interfaceOf = {}; // The module, if others can import it.
  std::string_view refusal = {};
  std::vector<Digest::Line> computed = {};
  std::vector<Digest::HeaderMacro> headerMacros = {};
  std::set<std::pair<unsigned, std::string_view>> spelledByMacro = {}; // Lines and spellings.
};

class Reader {
public:
  Reader(const IncludeGraph& graph, Digests& digests, FileCache& files, const Workers& workers)
      : graph_(graph), digests_(digests), files_(files), workers_(workers),
        root_(files.probe(files.root())), resolver_(graph, files),
        threads_(workers.count, Thread{Resolver::Cursor(resolver_)}) {}

  /// Reads these files and all that they lead to, which may have other extensions.
  std::deque<FileIncludes> run(const std::vector<FileId>& first, ComputedTargets computed) && {
    for (const FileId file : first)
      all_.push_back({graph_.pathOf(file), file});
    for (size_t done = 0; done < all_.size();) {
      const size_t start = std::exchange(done, all_.size());
      // Neighbours include much the same, so one thread takes a run of them.
      constexpr size_t runLength = 32;
      workers_.run("reading sources", llvm::divideCeil(done - start, runLength),
                   [&](size_t run, unsigned worker) {
                     const size_t from = start + (run * runLength);
                     for (size_t index = from; index < std::min(from + runLength, done); ++index)
                       read(all_[index], threads_[worker]);
                   });
      if (start == 0 && computed == ComputedTargets::Defined)
        addDefinedTargets();
      addTargetsOf(start, done);
      if (done == all_.size())
        resolveImports();
    }
    return std::move(all_);
  }

private:
  struct Thread {
    Resolver::Cursor cursor;
    ConditionParser conditions = {};
    std::string_view folderPath = {}; // That of the last file.
    const PathEntry* folder = nullptr;
  };

  const PathEntry& probe(std::string_view path, Thread& thread) {
    if (const std::string_view folder = parentOf(path);
        std::exchange(thread.folderPath, folder) != folder || thread.folder == nullptr)
      thread.folder = &files_.probe(root_, folder);
    return files_.probe(*thread.folder, nameOf(path));
  }

  static NewInclude resolved(const Digest::Line& line, Thread& thread) {
    return includeOf(line,
                     thread.cursor.resolve(
                         {line.spelling, line.angled, line.kind == DirectiveKind::IncludeNext}),
                     thread);
  }

  static NewInclude includeOf(const Digest::Line& line, const Resolution& resolution,
                              Thread& thread) {
    return {{.line = line.line,
             .spelling = resolution.spelling,
             .angled = line.angled,
             .condition =
                 line.condition.empty() ? Condition() : thread.conditions.parse(line.condition),
             .compiled = false,
             .disabled = line.disabled,
             .imported = concernsModules(line.kind),
             .guessed = resolution.guessed},
            resolution.file};
  }

  void read(FileIncludes& file, Thread& thread) {
    const PathEntry& entry = probe(file.path, thread);
    if (entry.file == nullptr)
      return;
    file.entry = &entry;
    file.isRealName = file.path == files_.nameInGraph(entry.realPath);
    Digest digest = digests_.of(file.path, *entry.file, files_);
    file.refusal = digest.refusal;
    file.headerMacros = std::move(digest.headerMacros);
    const std::span<const Include> compiled = graph_.includesOf(file.id);
    thread.cursor.enter(file.path, file.id, entry);
    file.includes.reserve(digest.lines.size() - std::min(digest.lines.size(), compiled.size()));
    std::string_view module;
    for (const Digest::Line& line : digest.lines) {
      const bool namesModule = concernsModules(line.kind) && !line.importsHeader;
      if (namesModule && line.kind != DirectiveKind::ModuleImport)
        module = split(line.spelling, ':').front();
      if (line.kind == DirectiveKind::ModuleInterface) {
        file.interfaceOf = line.spelling;
        continue;
      }
      if (line.isComputed && !line.disabled)
        file.computed.push_back(line);
      if (std::ranges::binary_search(compiled, line.line, {}, &Include::line))
        continue;
      file.includes.push_back(line.isComputed || namesModule
                                  ? includeOf(line, {line.spelling}, thread)
                                  : resolved(line, thread));
      if (namesModule && line.spelling.starts_with(':'))
        file.includes.back().include.spelling = std::string(module).append(line.spelling);
    }
  }

  /// For each macro that a computed include names, the header names that it is defined as.
  std::map<std::string_view, std::set<std::string_view>> definedHeaders() const {
    std::map<std::string_view, std::set<std::string_view>> headers;
    for (const FileIncludes& file : all_)
      for (const Digest::Line& include : file.computed)
        if (!isAbsolute(file.path))
          headers[include.spelling];
    for (const FileIncludes& file : all_)
      for (const Digest::HeaderMacro& macro : file.headerMacros)
        if (const auto named = headers.find(macro.name); named != headers.end())
          named->second.insert(macro.header);
    return headers;
  }

  /// A computed include that many units expand, each in its own way, is left to those units.
  bool isOpen(const FileIncludes& file, const Digest::Line& computed) const {
    return std::ranges::equal_range(graph_.includesOf(file.id), computed.line, {}, &Include::line)
               .size() <= mostTargetsWithoutDispatch;
  }

  /// Those of the project's files with an open computed include, of their includers, and of all
  /// that these include.
  Definitions definitionsAroundComputed() const {
    llvm::SetVector<const FileIncludes*> around;
    for (const FileIncludes& file : all_)
      if (!isAbsolute(file.path) &&
          std::ranges::any_of(file.computed, [&](const auto& line) { return isOpen(file, line); }))
        around.insert(&file);
    if (around.empty())
      return {};
    IdVector<FileId, const FileIncludes*> byId(graph_.files.size());
    llvm::DenseMap<const SourceFile*, const FileIncludes*> byFile;
    for (const FileIncludes& file : all_)
      if (file.entry != nullptr && file.entry->file->inProject)
        byFile[file.entry->file] = byId[file.id] = &file;
    const auto forEachTarget = [&](const FileIncludes& file, const auto& visit) {
      for (const Include& include : graph_.includesOf(file.id))
        visit(include.target != noId ? byId[include.target] : nullptr);
      for (const NewInclude& each : file.includes)
        visit(byFile.lookup(each.target));
    };
    const llvm::SetVector<const FileIncludes*> computing = around;
    for (const FileIncludes& file : all_)
      forEachTarget(file, [&](const FileIncludes* target) {
        if (byId[file.id] != nullptr && computing.contains(target))
          around.insert(&file);
      });
    for (size_t at = 0; at < around.size(); ++at) {
      forEachTarget(*around[at], [&](const FileIncludes* target) {
        if (target != nullptr)
          around.insert(target);
      });
    }
    std::vector<const LexedFile*> lexed(around.size());
    workers_.run("reading sources", around.size(),
                 [&](size_t at, unsigned) { lexed[at] = &files_.lexed(*around[at]->entry->file); });
    Definitions definitions;
    for (const LexedFile* file : lexed)
      addDefinitions(*file, definitions);
    return definitions;
  }

  void addDefinedTargets() {
    auto headers = definedHeaders();
    const Definitions definitions = definitionsAroundComputed();
    Thread& thread = threads_.front();
    for (FileIncludes& file : all_) {
      for (const Digest::Line& computed : file.computed) {
        thread.cursor.enter(file.path, file.id, *file.entry);
        Digest::Line named = computed;
        std::set<std::string_view> names = headers[computed.spelling];
        if (!isAbsolute(file.path) && isOpen(file, computed))
          for (const std::string& name : headerNamesOf(computed.spelling, definitions))
            if (const std::string_view kept = files_.strings().intern(name).text();
                thread.cursor.resolve({kept.substr(1, kept.size() - 2), kept[0] == '<'}).file !=
                nullptr)
              names.insert(kept);
        for (const std::string_view header : names) {
          named.spelling = header.substr(1, header.size() - 2);
          named.angled = header.front() == '<';
          file.spelledByMacro.emplace(named.line, named.spelling);
          const auto isSame = [&](const Include& include) {
            return include.line == named.line && include.spelling.text() == named.spelling;
          };
          if (std::ranges::none_of(graph_.includesOf(file.id), isSame))
            file.includes.emplace_back(resolved(named, thread)).include.spelledByMacro = true;
        }
      }
      if (!file.computed.empty())
        std::ranges::sort(file.includes, {}, &NewInclude::include);
    }
  }

  void addTargetsOf(size_t start, size_t end) {
    for (size_t index = start; index < end; ++index)
      if (all_[index].isRealName)
        known_.insert(all_[index].entry->file);
    for (size_t index = start; index < end; ++index)
      for (const NewInclude& each : all_[index].includes)
        if (each.target != nullptr && (graph_.hasOutsideIncludes || each.target->inProject) &&
            known_.insert(each.target).second) {
          const std::string_view path =
              files_.strings().intern(files_.nameInGraph(each.target->path)).text();
          all_.push_back({path, graph_.find(path).value_or(noId)});
        }
  }

  /// An import names a module, whose file only the declarations of all the sources tell.
  void resolveImports() {
    std::map<std::string_view, std::vector<const FileIncludes*>> interfaces;
    for (const FileIncludes& file : all_)
      if (!file.interfaceOf.empty())
        interfaces[file.interfaceOf].push_back(&file);
    for (FileIncludes& file : all_) {
      for (auto& [include, target] : file.includes) {
        const auto found =
            include.imported ? interfaces.find(include.spelling.text()) : interfaces.end();
        if (found == interfaces.end())
          continue;
        // As for a compiled import, the nearest of several is meant.
        target = std::ranges::max(found->second, {}, [&](const FileIncludes* interface) {
                   return sharedFolders(interface->path, file.path);
                 })->entry->file;
        include.guessed = found->second.size() > 1;
      }
    }
  }

  const IncludeGraph& graph_;
  Digests& digests_;
  FileCache& files_;
  const Workers& workers_;
  const PathEntry& root_;
  Resolver resolver_;
  std::vector<Thread> threads_;
  std::deque<FileIncludes> all_;
  llvm::DenseSet<const SourceFile*> known_;
};

/// As the scan does for compiled includes; see source/Concealer.h.
void concealUntrusted(std::deque<FileIncludes>& all, const UncompiledRequest& request,
                      const Trust& trust) {
  const auto isUntrusted = [&](const FileIncludes& file) {
    return file.entry != nullptr && !trust.covers(file.entry->realPath);
  };
  std::set<std::string_view> namedByMacro;
  for (FileIncludes& file : all) {
    if (!isUntrusted(file))
      continue;
    for (const Digest::HeaderMacro& macro : file.headerMacros)
      namedByMacro.insert(macro.header.substr(1, macro.header.size() - 2));
    for (auto& [include, target] : file.includes) {
      include.condition = concealedCondition(include.condition, include.line);
      if (target == nullptr)
        include.spelling = concealedSpelling(include.spelling.text(), file.path, include.line,
                                             request.thirdPartyHeaders);
    }
  }
  for (FileIncludes& file : all)
    if (!file.computed.empty())
      for (auto& [include, target] : file.includes)
        if (target == nullptr && include.spelledByMacro &&
            namedByMacro.contains(include.spelling.text()))
          include.spelling = concealedSpelling(include.spelling.text(), file.path, include.line,
                                               request.thirdPartyHeaders);
}

void markSpelledByMacro(const FileIncludes& file, IncludeGraph& graph) {
  if (file.spelledByMacro.empty())
    return;
  for (const Include& each : graph.includesOf(file.id)) {
    Include& include = graph.includes[graph.idOf(each)];
    include.spelledByMacro = file.spelledByMacro.contains({include.line, include.spelling.text()});
  }
}

Diagnostic describeRefusal(const FileIncludes& file, FileCache& files) {
  const bool isOverLimit = files.hash(*file.entry->file) != 0 ||
                           files.tree().status(file.entry->realPath).size > limits::sourceBytes;
  return {.message = fmt::format("not searched for includes: {}", file.refusal),
          .file = std::string(file.path),
          .gap = isOverLimit ? Gap::OverLimit : Gap::Unreadable};
}

/// Of the files with other endings, those that the request wants and that have an include.
std::vector<std::string> othersWithIncludes(const std::vector<std::string>& others,
                                            const UncompiledRequest& request, Digests& digests,
                                            FileCache& files, const Workers& workers) {
  std::vector<std::string> found(request.searchesOther ? others.size() : 0);
  workers.run("reading sources", found.size(), [&](size_t index, unsigned) {
    const std::string& path = others[index];
    SourceFile* file =
        request.searchesOther(path) ? files.probe(joinPath(files.root(), path)).file : nullptr;
    if (file != nullptr && digests.hasIncludes(path, *file, files))
      found[index] = path;
  });
  std::erase(found, "");
  return found;
}

/// Returns the files to read, in order.
std::vector<FileId> addSources(const std::vector<std::string>& sources,
                               const UncompiledRequest& request, IncludeGraph& graph) {
  std::vector<std::string> known;
  for (const File& file : graph.files)
    known.push_back(file.path);
  for (std::string& path : without(sources, known))
    graph.files.add({std::move(path)});
  sortTables(graph);

  std::vector<FileId> wanted;
  auto nextKnown = known.begin();
  for (const File& file : graph.files) {
    const bool isKnown = nextKnown != known.end() && *nextKnown == file.path;
    nextKnown += isKnown ? 1 : 0;
    if (file.inProject() ? isKnown || !matchesAnyPath(request.ignore, file.path)
                         : graph.hasOutsideIncludes)
      wanted.push_back(graph.files.idOf(file));
  }
  return wanted;
}

void addToGraph(std::deque<FileIncludes> all, const FileCache& files, IncludeGraph& graph) {
  size_t count = 0;
  for (const FileIncludes& file : all) {
    markSpelledByMacro(file, graph);
    count += file.includes.size();
  }
  IdVector<FileId, File> added;
  llvm::DenseMap<const SourceFile*, FileId> ids(static_cast<unsigned>(all.size()));
  for (FileIncludes& file : all) {
    if (file.id == noId)
      file.id = FileId(graph.files.size() + added.add({std::string(file.path)}).index());
    if (file.isRealName)
      ids[file.entry->file] = file.id;
  }
  const auto idOf = [&](const SourceFile* target) {
    const auto [known, isNew] = ids.try_emplace(target);
    if (!isNew)
      return known->second;
    const std::string path = files.nameInGraph(target->path);
    const std::optional<FileId> id = graph.find(path);
    return known->second = id ? *id : FileId(graph.files.size() + added.add({path}).index());
  };

  // The new includes are the most and come in order, so the compiled ones are sorted in among them.
  IdVector<IncludeId, Include> compiled = std::exchange(graph.includes, {});
  graph.includes.reserve(count + compiled.size());
  for (; !all.empty(); all.pop_front()) {
    for (auto& [include, target] : all.front().includes) {
      include.file = all.front().id;
      include.target = target != nullptr ? idOf(target) : noId;
      graph.includes.add(std::move(include));
    }
  }
  for (Include& include : compiled)
    graph.includes.add(std::move(include));
  for (View& view : graph.views)
    for (IncludeId& id : view.includes)
      id = IncludeId(count + id.index());
  for (File& file : added)
    graph.files.add(std::move(file));
  sortTables(graph);
}

} // namespace

Diagnostics addUncompiledIncludes(IncludeGraph& graph, const UncompiledRequest& request,
                                  Digests& digests, FileCache& files, const Workers& workers) {
  const TreeListing& listing = files.sources(workers);
  const std::vector<std::string> others =
      othersWithIncludes(listing.others, request, digests, files, workers);
  std::vector<std::string> merged;
  if (!others.empty())
    std::ranges::merge(listing.files, others, std::back_inserter(merged));
  const std::vector<FileId> wanted =
      addSources(others.empty() ? listing.files : merged, request, graph);
  std::deque<FileIncludes> all =
      Reader(graph, digests, files, workers).run(wanted, request.computed);
  concealUntrusted(all, request, files.tree().trust());

  Diagnostics unread;
  for (const UnreadableFolder& folder : listing.unreadable)
    unread.push_back({.message = "not searched for includes: cannot read the folder: " +
                                 folder.error.message() + "; check its permissions",
                      .file = folder.path,
                      .gap = Gap::Unreadable});
  for (const FileIncludes& file : all)
    if (!file.refusal.empty())
      unread.push_back(describeRefusal(file, files));
  addToGraph(std::move(all), files, graph);
  return unread;
}

} // namespace incmap::inline scan
