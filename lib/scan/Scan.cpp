#include "scan/Scan.h"

#include "scan/Collector.h"
#include "scan/Database.h"
#include "scan/Recorder.h"
#include "scan/Replayer.h"
#include "scan/ScanCache.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <unordered_set>

namespace incmap {
namespace {

/// Made when its first unit needs it and freed after its last, as a build may have thousands.
struct SharedSetup {
  std::once_flag made;
  std::unique_ptr<Setup> setup;
  std::atomic<size_t> unitsLeft = 0;
};

struct Task {
  Command command;
  uint64_t hash = 0;
};

std::string sourceOf(const Command& command, FileCache& files) {
  const PathEntry& entry = files.probe(command.source);
  return entry.file != nullptr ? entry.realPath : withoutDots(command.source);
}

/// By the file's name in the project, so that every machine splits alike.
Shard keepShard(std::vector<Command>& commands, const ScanRequest& request, FileCache& files) {
  const auto hashOf = [&](const Command& command) {
    return llvm::xxHash64(portablePath(files.nameInGraph(sourceOf(command, files)), files.root()));
  };
  Shard shard{request.shardIndex, request.shardCount, 0};
  for (const Command& command : commands)
    shard.plan += hashOf(command) ^ llvm::xxHash64(command.build);
  std::erase_if(commands, [&](const Command& command) {
    return hashOf(command) % shard.count != shard.index - 1;
  });
  return shard;
}

class Scanner {
public:
  Scanner(const ScanRequest& request, FileCache& files, const Workers& workers)
      : request_(request), files_(files), workers_(workers), compilers_(request.queryDriver),
        collector_(builder_, files) {}

  ScanResult run(std::vector<Command> commands) && {
    std::vector<Task> tasks = plan(std::move(commands));
    ScanResult result;
    std::optional<ScanCache> cache;
    if (!request_.cacheFolder.empty()) {
      cache.emplace(request_.cacheFolder, cacheName(), files_);
      const size_t planned = tasks.size();
      if (std::optional<IncludeGraph> whole = reuse(cache->load(workers_), tasks)) {
        result.compiled.graph = std::move(*whole);
        result.effort.cached = planned;
        return result;
      }
      result.effort.cached = planned - tasks.size();
    }

    std::vector<std::unique_ptr<Replayer>> replayers(workers_.count);
    for (const Task& task : tasks)
      ++setups_[task.command.recipe.get()].unitsLeft;
    workers_.run("scanning", tasks.size(), [&](size_t index, unsigned worker) {
      if (!replayers[worker])
        replayers[worker] = std::make_unique<Replayer>(files_);
      scan(tasks[index], *replayers[worker]);
    });
    result.effort.replayed = replayed_;
    result.effort.preprocessed = preprocessed_;
    result.compiled.graph = std::move(builder_).finish();
    if (cache)
      result.cacheProblem = cache->store(result.compiled.graph);
    return result;
  }

private:
  std::string cacheName() const {
    std::string name = fmt::format("{} {}/{} {}", files_.root(), request_.shardIndex,
                                   request_.shardCount, request_.fullPreprocessing);
    for (const std::string& path : request_.buildPaths)
      name += "\n" + resolvedPath(path);
    return name;
  }

  std::vector<Task> plan(std::vector<Command> commands) {
    std::ranges::sort(commands, [](const Command& a, const Command& b) {
      if (a.recipe != b.recipe && a.recipe->dialectKey != b.recipe->dialectKey)
        return a.recipe->dialectKey < b.recipe->dialectKey;
      return std::tie(a.recipe->hash, a.source) < std::tie(b.recipe->hash, b.source);
    });
    std::vector<Task> tasks;
    const Recipe* dialect = nullptr;
    uint64_t toolchain = 0;
    for (Command& command : commands) {
      const Recipe& recipe = *command.recipe;
      if (!request_.cacheFolder.empty() && recipe.scannable &&
          (dialect == nullptr || dialect->dialectKey != recipe.dialectKey)) {
        dialect = &recipe;
        toolchain = fingerprintOfToolchain(recipe);
      }
      const uint64_t hash =
          llvm::xxHash64(fmt::format("{} {} {} {} {} {}", recipe.hash, toolchain, command.build,
                                     command.entry, command.source, sourceOf(command, files_)));
      tasks.push_back({std::move(command), hash});
    }
    return tasks;
  }

  /// Notices a newly installed compiler, or a changed CPATH, with one driver run per dialect.
  uint64_t fingerprintOfToolchain(Recipe recipe) {
    recipe.flags.preprocessor.clear();
    const Setup setup = makeSetup(recipe, compilers_.disguiseFor(recipe), files_);
    return setup.fingerprint + setup.remarks.size();
  }

  /// Takes over the cached units that still hold, and removes their tasks. Returns the cached
  /// graph itself if it is the whole answer.
  std::optional<IncludeGraph> reuse(CachedScan cached, std::vector<Task>& tasks) {
    std::unordered_set<uint64_t> open;
    for (const Task& task : tasks)
      open.insert(task.hash);
    const IncludeGraph& graph = cached.graph;
    const auto isWanted = [&](const Unit& unit) { return open.contains(unit.commandHash); };
    if (!has(cached.edited, true) && !tasks.empty() && graph.units.size() == tasks.size() &&
        std::ranges::all_of(graph.units, isWanted))
      return std::move(cached.graph);

    builder_.addUnitsOf(graph, [&](const Unit& unit, const std::vector<ViewId>& views) {
      const auto isEdited = [&](ViewId view) { return cached.edited[graph.views[view].file]; };
      return std::ranges::none_of(views, isEdited) && open.erase(unit.commandHash) != 0;
    });
    std::erase_if(tasks, [&](const Task& task) { return !open.contains(task.hash); });
    return std::nullopt;
  }

  void scan(const Task& task, Replayer& replayer) {
    const Command& command = task.command;
    const Recipe& recipe = *command.recipe;
    SharedSetup& shared = setups_.at(&recipe);
    UnitFacts facts{noId, command.build, command.entry, nullptr, recipe.flags.remarks, task.hash};
    Recording recording;
    const PathEntry& source = files_.probe(command.source);
    if (recipe.scannable && source.file == nullptr) {
      facts.remarks.push_back(
          {RemarkKind::Unchecked, source.kind == PathKind::Absent
                                      ? "the source file does not exist; generate it, or configure "
                                        "the build again"
                                      : "the source is not a regular file"});
    } else if (recipe.scannable) {
      std::call_once(shared.made, [&] {
        shared.setup =
            std::make_unique<Setup>(makeSetup(recipe, compilers_.disguiseFor(recipe), files_));
      });
      append(facts.remarks, shared.setup->remarks);
      if (shared.setup->invocation) {
        facts.searchPath = &shared.setup->searchPath;
        recording = record(command, source, *shared.setup, replayer);
      }
    }
    // A unit that failed may succeed next time for reasons that the cache cannot see.
    if (!recording.remarks.empty())
      facts.commandHash = 0;
    collector_.add(sourceOf(command, files_), std::move(facts), std::move(recording));
    if (--shared.unitsLeft == 0)
      shared.setup.reset();
  }

  Recording record(const Command& command, const PathEntry& source, const Setup& setup,
                   Replayer& replayer) {
    if (!request_.fullPreprocessing) {
      if (std::optional<Recording> recording =
              replayer.replay(source, setup, command.recipe->dialectKey)) {
        ++replayed_;
        return std::move(*recording);
      }
    }
    ++preprocessed_;
    return recordUnit(command.source, setup, files_);
  }

  const ScanRequest& request_;
  FileCache& files_;
  const Workers& workers_;
  Compilers compilers_;
  GraphBuilder builder_;
  Collector collector_;
  std::unordered_map<const Recipe*, SharedSetup> setups_;
  std::atomic<size_t> replayed_ = 0;
  std::atomic<size_t> preprocessed_ = 0;
};

void requireProjectFiles(const IncludeGraph& graph, const std::string& database,
                         const std::string& root) {
  for (FileId file = 0; file < graph.files.size(); ++file)
    if (graph.files[file].inProject() && graph.isCompiled(file))
      return;
  const Unit& first = graph.units.front();
  if (std::ranges::any_of(graph.units, &Unit::scanned) || !graph.files[first.source].inProject())
    fail(database,
         "no entry lies under the root {} (the first is {}); name the project's folder with "
         "--root, or use --remap OLD=NEW if the database was written elsewhere",
         root, graph.pathOf(first.source));
  fail(database, "no entry could be scanned; for {}: {}", graph.pathOf(first.source),
       graph.remarks[first.remarks.front()].text);
}

} // namespace

ScanResult scanBuilds(const ScanRequest& request, FileCache& files, const Workers& workers) {
  clangResourceFolder(); // Fails once here, not in every unit.
  std::vector<Command> commands = loadCommands(request.buildPaths, request.commands, files.root());
  std::vector<Shard> shards;
  if (request.shardCount > 1)
    shards.push_back(keepShard(commands, request, files));
  ScanResult result = Scanner(request, files, workers).run(std::move(commands));
  if (shards.empty())
    requireProjectFiles(result.compiled.graph, findDatabase(request.buildPaths.front()),
                        files.root());
  result.compiled.shards = std::move(shards);
  return result;
}

} // namespace incmap
