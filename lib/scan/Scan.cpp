#include "scan/Scan.h"

#include "commands/CompileDatabase.h"
#include "scan/preprocess/DoubtChecker.h"
#include "scan/preprocess/FastPreprocessor.h"
#include "scan/preprocess/FullPreprocessor.h"
#include "scan/preprocess/Imports.h"
#include "scan/preprocess/SharedConfigs.h"
#include "scan/preprocess/UnitCollector.h"
#include "scan/store/ScanCache.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <unordered_set>

namespace incmap::inline scan {
namespace {

/// Made when its first unit needs it and freed after its last, as a build may have thousands.
struct SharedConfig {
  std::once_flag made;
  std::unique_ptr<PreprocessorConfig> config;
  bool isDerived = false; // If so, full preprocessing needs one that is not.
  std::once_flag madeInFull;
  std::unique_ptr<PreprocessorConfig> inFull;
  std::atomic<size_t> unitsLeft = 0;
};

struct Task {
  CompileCommand command;
  uint64_t hash = 0;
};

std::string sourceOf(const CompileCommand& command, FileCache& files) {
  const PathEntry& entry = files.probe(command.source, command.options->pathRules());
  return entry.file != nullptr ? entry.realPath : withoutDots(command.source);
}

/// By the file's name in the project, so that every machine splits alike.
Shard keepShard(std::vector<CompileCommand>& commands, const ScanRequest& request,
                FileCache& files) {
  const auto hashOf = [&](const CompileCommand& command) {
    return llvm::xxHash64(portablePath(files.nameInGraph(sourceOf(command, files)), files.root()));
  };
  Shard shard{request.shardIndex, request.shardCount, 0};
  for (const CompileCommand& command : commands)
    shard.plan += hashOf(command) ^ llvm::xxHash64(command.build);
  std::erase_if(commands, [&](const CompileCommand& command) {
    return hashOf(command) % shard.count != shard.index - 1;
  });
  return shard;
}

class Scanner {
public:
  /// `allCommands` are those of all shards.
  Scanner(const ScanRequest& request, std::vector<CompileCommand> allCommands, FileCache& files,
          const Workers& workers)
      : request_(request), files_(files), workers_(workers),
        toolchains_(request.query, files.tree()), imports_(std::move(allCommands), files),
        sharedConfigs_(files), doubts_(files, toolchains_.queries()),
        collector_(builder_, sought_, files, request) {}

  ScanResult run(std::vector<CompileCommand> commands) && {
    askCompilers(commands);
    std::vector<Task> tasks;
    ScanResult result;
    std::optional<ScanCache> cache;
    if (request_.cacheFolder.empty()) {
      tasks = plan(std::move(commands));
    } else {
      ScanCache& file = cache.emplace(request_.cacheFolder, cacheName(), files_);
      CachedScan cached;
      workers_.runBoth([&] { tasks = plan(std::move(commands)); },
                       [&](const Workers& workers) { cached = file.load(workers); });
      sought_.byAnyUnit.insert(cached.sought.byAnyUnit.begin(), cached.sought.byAnyUnit.end());
      sought_.byFile.merge(cached.sought.byFile);
      const size_t planned = tasks.size();
      if (reuse(cached, tasks)) {
        result.compiled.graph = std::move(cached.graph);
        result.effort.cached = planned;
        if (cached.hasOldFacts)
          result.cacheProblem = cache->store(result.compiled.graph, sought_);
        return result;
      }
      effort_.cached = planned - tasks.size();
    }

    std::vector<std::unique_ptr<FastPreprocessor>> fastPreprocessors(workers_.count);
    for (const Task& task : tasks)
      ++configs_[task.command.options.get()].unitsLeft;
    workers_.run("scanning", tasks.size(), [&](size_t index, unsigned worker) {
      if (!fastPreprocessors[worker])
        fastPreprocessors[worker] = std::make_unique<FastPreprocessor>(files_);
      scan(tasks[index], *fastPreprocessors[worker]);
    });
    result.effort = std::move(effort_);
    result.compiled.graph = std::move(builder_).finish();
    if (cache)
      result.cacheProblem = cache->store(result.compiled.graph, sought_);
    return result;
  }

private:
  std::string cacheName() const {
    std::string name =
        fmt::format("{} {}/{} {} {}", files_.root(), request_.shardIndex, request_.shardCount,
                    request_.fullPreprocessing, request_.cacheName);
    name += join(request_.thirdPartyHeaders, "\n") + files_.tree().trust().describe();
    // A relative folder in one of these differs from command to command.
    for (const char* variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH",
                                 "OBJC_INCLUDE_PATH", "OBJCPLUS_INCLUDE_PATH"})
      name += "\n" + llvm::sys::Process::GetEnv(variable).value_or("");
    for (const std::string& path : request_.buildPaths)
      name += "\n" + files_.tree().resolvedPath(path);
    return name;
  }

  /// Before the units, which are sorted so that all threads would wait for the same answer.
  void askCompilers(const std::vector<CompileCommand>& commands) {
    llvm::MapVector<llvm::StringRef, const CompileOptions*> dialects;
    for (const CompileCommand& command : commands)
      if (command.options->scannable)
        dialects.insert({command.options->dialectKey, command.options.get()});
    workers_.run("asking compilers", dialects.size(), [&](size_t index, unsigned) {
      toolchains_.flagsFor(*dialects.begin()[static_cast<ptrdiff_t>(index)].second);
    });
  }

  std::vector<Task> plan(std::vector<CompileCommand> commands) {
    std::ranges::sort(commands, [](const CompileCommand& a, const CompileCommand& b) {
      if (a.options != b.options && a.options->dialectKey != b.options->dialectKey)
        return a.options->dialectKey < b.options->dialectKey;
      return std::tie(a.options->hash, a.source) < std::tie(b.options->hash, b.source);
    });
    std::vector<Task> tasks;
    const CompileOptions* dialect = nullptr;
    uint64_t toolchain = 0;
    for (CompileCommand& command : commands) {
      const CompileOptions& options = *command.options;
      if (!request_.cacheFolder.empty() && options.scannable &&
          (dialect == nullptr || dialect->dialectKey != options.dialectKey)) {
        dialect = &options;
        toolchain = fingerprintOfToolchain(options);
      }
      const uint64_t hash =
          llvm::xxHash64(fmt::format("{} {} {} {} {} {}", options.hash, toolchain, command.build,
                                     command.entry, command.source, sourceOf(command, files_)));
      tasks.push_back({std::move(command), hash});
    }
    return tasks;
  }

  /// Notices a newly installed compiler. An imitation needs one run of Clang's driver for that.
  uint64_t fingerprintOfToolchain(CompileOptions options) {
    if (const ToolchainFlags& asked = toolchains_.flagsFor(options); !asked.query.empty())
      return llvm::xxHash64(join(asked.before, "\n") + join(asked.after, "\n"));
    options.flags.preprocessor.clear();
    options.flags.overlays.clear();
    options.flags.doubts.clear();
    const PreprocessorConfig config =
        configurePreprocessor(options, toolchains_.flagsFor(options), files_);
    collector_.addSought(config.sought);
    return config.fingerprint + config.remarks.size() + config.doubts.size();
  }

  /// Takes over the cached units that still hold, and removes their tasks. Returns whether the
  /// cached graph itself is the whole answer.
  bool reuse(CachedScan& cached, std::vector<Task>& tasks) {
    std::unordered_set<uint64_t> open;
    for (const Task& task : tasks)
      open.insert(task.hash);
    IncludeGraph& graph = cached.graph;
    const auto isWanted = [&](const Unit& unit) { return open.contains(unit.commandHash); };
    if (!llvm::is_contained(cached.edited, true) && !tasks.empty() &&
        graph.units.size() == tasks.size() && std::ranges::all_of(graph.units, isWanted))
      return true;

    const UnitSet isStale = unitsReachingAny(graph, cached.edited);
    UnitSet kept;
    for (const Unit& unit : graph.units)
      kept.add(!cached.edited[unit.source] && !isStale[graph.units.idOf(unit)] &&
               open.erase(unit.commandHash) != 0);
    for (const FileId file : graph.files.ids())
      if (cached.edited[file])
        graph.files[file].hash = 0;
    builder_ = GraphBuilder(std::move(graph), kept);
    std::erase_if(tasks, [&](const Task& task) { return !open.contains(task.hash); });
    return false;
  }

  void scan(const Task& task, FastPreprocessor& fast) {
    const CompileCommand& command = task.command;
    const CompileOptions& options = *command.options;
    SharedConfig& shared = configs_.at(&options);
    UnitFacts facts{noId, command.build, command.entry, nullptr, options.flags.remarks, task.hash};
    UnitIncludes found;
    const PathEntry& source = files_.probe(command.source, options.pathRules());
    collector_.addSought(keysOfPath(parentOf(command.source)));
    if (options.scannable && source.file == nullptr) {
      facts.remarks.push_back(
          {RemarkKind::Unchecked, source.kind == PathKind::Absent
                                      ? "the source file does not exist; generate it, or configure "
                                        "the build again"
                                      : "the source is not a regular file"});
    } else if (options.scannable) {
      std::call_once(shared.made, [&] { configure(options, shared); });
      llvm::append_range(facts.remarks, shared.config->remarks);
      if (shared.config->invocation) {
        facts.searchPath = &shared.config->searchPath;
        found = record(command, shared, fast);
        count(found.obstacle);
        if (std::optional<Remark> doubt = doubts_.check(*source.file, found, *shared.config))
          facts.remarks.push_back(std::move(*doubt));
        if (imports_.follow(command, found, facts.remarks, [&](const CompileCommand& imported) {
              return recordImported(imported, fast);
            }))
          facts.commandHash = 0; // Any source may come to declare the module.
        if (request_.hasWholeInput)
          addPreinclude(*source.file, *shared.config, found);
      }
    }
    // A unit that failed may succeed next time for reasons that the cache cannot see.
    if (!found.remarks.empty())
      facts.commandHash = 0;
    collector_.add(sourceOf(command, files_), options.flags.preprocessor, std::move(facts),
                   std::move(found));
    if (--shared.unitsLeft == 0) {
      shared.config.reset();
      shared.inFull.reset();
    }
  }

  /// GCC reads this header before the source. The scan has its macros among the predefined ones.
  void addPreinclude(SourceFile& source, const PreprocessorConfig& config, UnitIncludes& found) {
    if (std::ranges::count(config.predefines.directives, files_.strings().intern("_STDC_PREDEF_H"),
                           &Directive::name) == 0)
      return;
    const PooledString name = files_.strings().intern("stdc-predef.h");
    for (const PathEntry* folder :
         llvm::drop_begin(config.searchFolders, config.searchPath.firstAngled))
      if (SourceFile* header = files_.probe(*folder, name.text()).file) {
        found.includes.push_back({&source, header, name, 0, /*angled=*/true});
        return;
      }
  }

  std::unique_ptr<PreprocessorConfig> configureInFull(const CompileOptions& options) {
    return std::make_unique<PreprocessorConfig>(
        configurePreprocessor(options, toolchains_.flagsFor(options), files_));
  }

  void configure(const CompileOptions& options, SharedConfig& shared) {
    std::optional<PreprocessorConfig> derived;
    if (!request_.fullPreprocessing)
      derived = sharedConfigs_.derive(options, toolchains_.flagsFor(options));
    shared.isDerived = derived.has_value();
    shared.config = derived ? std::make_unique<PreprocessorConfig>(std::move(*derived))
                            : configureInFull(options);
    collector_.addSought(shared.config->sought);
  }

  void count(const std::optional<Obstacle>& obstacle) {
    const std::scoped_lock lock(effortLock_);
    ++(obstacle || request_.fullPreprocessing ? effort_.full : effort_.fast);
    if (obstacle)
      ++effort_.obstacles[*obstacle];
  }

  UnitIncludes record(const CompileCommand& command, SharedConfig& shared, FastPreprocessor& fast) {
    const PreprocessorConfig& config = *shared.config;
    std::optional<UnitIncludes> found;
    if (!request_.fullPreprocessing)
      found = fast.run(files_.probe(command.source, config.access.rules), config,
                       command.options->dialectKey);
    if (!found) {
      if (shared.isDerived)
        std::call_once(shared.madeInFull,
                       [&] { shared.inFull = configureInFull(*command.options); });
      found = preprocessFully(
          command.source, shared.isDerived && shared.inFull->invocation ? *shared.inFull : config,
          files_);
      found->isFromClang = true;
      if (!request_.fullPreprocessing)
        found->obstacle = fast.obstacle();
    }
    findImportedHeaders(*found, config, files_);
    return std::move(*found);
  }

  UnitIncludes recordImported(const CompileCommand& command, FastPreprocessor& fast) {
    SharedConfig own;
    configure(*command.options, own);
    // If Clang refuses the options, the interface's own unit says so.
    UnitIncludes found = own.config->invocation ? record(command, own, fast) : UnitIncludes();
    collector_.addSought(found);
    if (!request_.keepsOutsideIncludes())
      found.dropOutsideIncludes();
    return found;
  }

  const ScanRequest& request_;
  FileCache& files_;
  const Workers& workers_;
  Toolchains toolchains_;
  ImportFollower imports_;
  SharedConfigs sharedConfigs_;
  DoubtChecker doubts_;
  GraphBuilder builder_;
  SoughtNames sought_;
  UnitCollector collector_;
  std::unordered_map<const CompileOptions*, SharedConfig> configs_;
  std::mutex effortLock_;
  ScanEffort effort_;
};

void requireProjectFiles(const IncludeGraph& graph, const std::string& database,
                         const std::string& root) {
  for (const FileId file : graph.files.ids())
    if (graph.files[file].inProject() && graph.isCompiled(file))
      return;
  const Unit& first = *graph.units.begin();
  if (std::ranges::any_of(graph.units, &Unit::scanned) || !graph.files[first.source].inProject())
    fail(database,
         "no entry lies under the root {} (the first is {}); name the project's folder with "
         "--root, or use --remap OLD=NEW if the database was written elsewhere",
         root, graph.pathOf(first.source));
  fail(database, "no entry could be scanned; for {}: {}", graph.pathOf(first.source),
       graph.remarks[first.remarks.front()].text);
}

} // namespace

ScanResult scanCommands(const ScanRequest& request, std::vector<CompileCommand> commands,
                        FileCache& files, const Workers& workers) {
  clangResourceFolder(files.tree()); // Fails once here, not in every unit.
  Scanner scanner(request, commands, files, workers);
  std::vector<Shard> shards;
  if (request.shardCount > 1)
    shards.push_back(keepShard(commands, request, files));
  ScanResult result = std::move(scanner).run(std::move(commands));
  result.compiled.graph.hasOutsideIncludes = request.keepsOutsideIncludes();
  result.compiled.shards = std::move(shards);
  return result;
}

ScanResult scanBuilds(const ScanRequest& request, std::vector<CompileCommand> commands,
                      FileCache& files, const Workers& workers) {
  ScanResult result = scanCommands(request, std::move(commands), files, workers);
  if (result.compiled.shards.empty())
    requireProjectFiles(result.compiled.graph,
                        findDatabase(request.buildPaths.front(), files.tree()), files.root());
  return result;
}

} // namespace incmap::inline scan
