#include "scan/uncompiled/Uncompiled.h"

#include "graph/GraphBuilder.h"
#include "scan/uncompiled/Resolver.h"
#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/DenseSet.h>

#include <algorithm>
#include <deque>
#include <set>

namespace incmap {
namespace {

/// Until the graph has its files.
struct NewInclude {
  Include include;
  const SourceFile* target = nullptr;
};

struct FileIncludes {
  std::string path;
  const PathEntry* entry = nullptr; // Null unless it was read.
  std::vector<NewInclude> includes = {};
  std::map<unsigned, Condition> corrections = {}; // For compiled includes, by line.
  std::string_view interfaceOf = {};              // The module, if others can import it.
  std::string_view refusal = {};
  std::vector<Digest::Line> computed = {};
  std::vector<Digest::HeaderMacro> headerMacros = {};
  std::set<std::pair<unsigned, std::string>> spelledByMacro = {}; // Lines and spellings.
};

class Reader {
public:
  Reader(const IncludeGraph& graph, const std::vector<std::string>& sources, Digests& digests,
         FileCache& files, const Workers& workers)
      : graph_(graph), digests_(digests), files_(files), workers_(workers),
        root_(files.probe(files.root())), resolver_(graph, sources, files),
        threads_(workers.count, Thread{Resolver::Cursor(resolver_)}) {}

  /// Reads these files and all that they lead to, which may have other extensions.
  std::deque<FileIncludes> run(const std::vector<std::string>& first, ComputedTargets computed) && {
    for (const std::string& path : first)
      all_.push_back({path});
    for (size_t done = 0; done < all_.size();) {
      const size_t start = std::exchange(done, all_.size());
      workers_.run("reading sources", done - start, [&](size_t index, unsigned worker) {
        read(all_[start + index], threads_[worker]);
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
  };

  std::span<const Include> compiledIncludesOf(const FileIncludes& file) const {
    const std::optional<FileId> id = graph_.find(file.path);
    return id ? graph_.includesOf(*id) : std::span<const Include>();
  }

  NewInclude resolved(const Digest::Line& line, Thread& thread) {
    const auto [target, guessed] =
        thread.cursor.resolve({files_.strings().intern(line.spelling), line.angled,
                               line.kind == DirectiveKind::IncludeNext});
    NewInclude made = unresolved(line, thread);
    made.include.guessed = guessed;
    made.target = target;
    return made;
  }

  static NewInclude unresolved(const Digest::Line& line, Thread& thread) {
    return {{.line = line.line,
             .spelling = std::string(line.spelling),
             .angled = line.angled,
             .condition = thread.conditions.parse(line.condition),
             .compiled = false,
             .disabled = line.disabled,
             .imported = concernsModules(line.kind)}};
  }

  void read(FileIncludes& file, Thread& thread) {
    const PathEntry& entry = files_.probe(root_, file.path);
    if (entry.file == nullptr)
      return;
    file.entry = &entry;
    Digest digest = digests_.of(file.path, *entry.file, files_);
    file.refusal = digest.refusal;
    file.headerMacros = std::move(digest.headerMacros);
    const std::span<const Include> compiled = compiledIncludesOf(file);
    thread.cursor.enter(file.path, entry);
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
      if (std::ranges::binary_search(compiled, line.line, {}, &Include::line)) {
        if (digest.hasLateGuard)
          file.corrections[line.line] = thread.conditions.parse(line.condition);
        continue;
      }
      file.includes.push_back(line.isComputed || namesModule ? unresolved(line, thread)
                                                             : resolved(line, thread));
      if (namesModule && line.spelling.starts_with(':'))
        file.includes.back().include.spelling.insert(0, module);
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

  void addDefinedTargets() {
    auto headers = definedHeaders();
    Thread& thread = threads_.front();
    for (FileIncludes& file : all_) {
      for (const Digest::Line& computed : file.computed) {
        thread.cursor.enter(file.path, *file.entry);
        Digest::Line named = computed;
        for (const std::string_view header : headers[computed.spelling]) {
          named.spelling = header.substr(1, header.size() - 2);
          named.angled = header.front() == '<';
          file.spelledByMacro.emplace(named.line, named.spelling);
          const auto isSame = [&](const Include& include) {
            return include.line == named.line && include.spelling == named.spelling;
          };
          if (std::ranges::none_of(compiledIncludesOf(file), isSame))
            file.includes.emplace_back(resolved(named, thread)).include.spelledByMacro = true;
        }
      }
    }
  }

  void addTargetsOf(size_t start, size_t end) {
    for (size_t index = start; index < end; ++index)
      if (const FileIncludes& file = all_[index];
          file.entry != nullptr && file.path == files_.nameInGraph(file.entry->realPath))
        known_.insert(file.entry->file);
    for (size_t index = start; index < end; ++index)
      for (const NewInclude& each : all_[index].includes)
        if (each.target != nullptr && (graph_.hasOutsideIncludes || each.target->inProject) &&
            known_.insert(each.target).second)
          all_.push_back({files_.nameInGraph(each.target->path)});
  }

  /// An import names a module, whose file only the declarations of all the sources tell.
  void resolveImports() {
    std::map<std::string_view, std::vector<const FileIncludes*>> interfaces;
    for (const FileIncludes& file : all_)
      if (!file.interfaceOf.empty())
        interfaces[file.interfaceOf].push_back(&file);
    for (FileIncludes& file : all_) {
      for (auto& [include, target] : file.includes) {
        const auto found = include.imported ? interfaces.find(include.spelling) : interfaces.end();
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

void amendCompiled(const FileIncludes& file, IncludeGraph& graph) {
  if (file.corrections.empty() && file.spelledByMacro.empty())
    return;
  for (const Include& each : graph.includesOf(graph.find(file.path).value_or(noId))) {
    Include& include = graph.includes[graph.idOf(each)];
    if (const auto found = file.corrections.find(include.line); found != file.corrections.end())
      include.condition = found->second;
    include.spelledByMacro = file.spelledByMacro.contains({include.line, include.spelling});
  }
}

Diagnostic describeRefusal(const FileIncludes& file, FileCache& files) {
  const bool isOverLimit = files.hash(*file.entry->file) != 0 ||
                           files.tree().status(file.entry->realPath).size > limits::sourceBytes;
  return {.message = fmt::format("not searched for includes: {}", file.refusal),
          .file = file.path,
          .gap = isOverLimit ? Gap::OverLimit : Gap::Unreadable};
}

/// `sources` are added even if they were not read.
void addToGraph(std::deque<FileIncludes> all, const std::vector<std::string>& sources,
                const FileCache& files, IncludeGraph& graph) {
  for (const FileIncludes& file : all)
    amendCompiled(file, graph);
  llvm::StringMap<FileId> ids;
  for (const FileId file : graph.files.ids())
    ids[graph.pathOf(file)] = file;
  const auto idOf = [&](const std::string& path) {
    FileId& id = ids[path];
    return id == noId ? id = graph.files.add({path}) : id;
  };
  std::ranges::for_each(sources, idOf);
  size_t count = graph.includes.size();
  for (const FileIncludes& file : all)
    count += file.includes.size();
  graph.includes.reserve(count);

  llvm::DenseMap<const SourceFile*, FileId> targets;
  for (; !all.empty(); all.pop_front()) {
    const FileId id = idOf(all.front().path);
    for (auto& [include, target] : all.front().includes) {
      include.file = id;
      if (target != nullptr) {
        FileId& known = targets[target];
        include.target = known == noId ? known = idOf(files.nameInGraph(target->path)) : known;
      }
      graph.includes.add(std::move(include));
    }
  }
  sortTables(graph);
}

} // namespace

Diagnostics addUncompiledIncludes(IncludeGraph& graph, const UncompiledRequest& request,
                                  Digests& digests, FileCache& files, const Workers& workers) {
  const TreeListing& listing = files.sources(workers);
  std::vector<std::string> known;
  for (const File& file : graph.files)
    if (file.inProject())
      known.push_back(file.path);
  std::vector<std::string> sources;
  std::ranges::set_union(listing.files, known, std::back_inserter(sources));
  std::vector<std::string> wanted;
  std::ranges::copy_if(sources, std::back_inserter(wanted), [&](const std::string& path) {
    return !matchesAnyPath(request.ignore, path) || graph.find(path);
  });
  for (const File& file : graph.files)
    if (graph.hasOutsideIncludes && !file.inProject())
      wanted.push_back(file.path);
  std::deque<FileIncludes> all =
      Reader(graph, sources, digests, files, workers).run(wanted, request.computed);

  Diagnostics unread;
  for (const UnreadableFolder& folder : listing.unreadable)
    unread.push_back({.message = "not searched for includes: cannot read the folder: " +
                                 folder.error.message() + "; check its permissions",
                      .file = folder.path,
                      .gap = Gap::Unreadable});
  for (const FileIncludes& file : all)
    if (!file.refusal.empty())
      unread.push_back(describeRefusal(file, files));
  addToGraph(std::move(all), sources, files, graph);
  return unread;
}

} // namespace incmap
