#include "project/State.h"

#include "graph/GraphBuilder.h"
#include "scan/store/CommandCache.h"
#include "scan/store/Merge.h"
#include "scan/unseen/Copies.h"
#include "support/Collections.h"
#include "support/Glob.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/files/Checkout.h"

#include <fmt/format.h>
#include <llvm/Support/xxhash.h>

namespace incmap::inline project {
namespace {

/// A saved graph holds no commands, so options that edit them cannot reach it.
Diagnostics findUnappliedOptions(const Overrides& given) {
  Diagnostics unapplied;
  for (const auto& [name, values] : {std::pair{"--add-flag", &given.addFlags},
                                     {"--remove-flag", &given.removeFlags},
                                     {"--query-driver", &given.queryDriver},
                                     {"--remap", &given.remaps}}) {
    // A remap only finds files, and the graph itself tells of any that the scan did not find.
    const bool isGap = given.builds.empty() && values != &given.remaps;
    if (!values->empty())
      unapplied.push_back(
          {.message =
               fmt::format("{} has no effect on a saved graph; give it only to incmap scan", name),
           .gap = isGap ? Gap::SavedGraph : Gap::None});
  }
  return unapplied;
}

void tellCacheProblem(const std::string& problem, Listener& listener) {
  if (!problem.empty())
    listener.onCacheProblem(problem);
}

/// Whether a source is absent, and either ignored or a generated one on which no rule bears.
bool isNeedlessSource(const std::string& source, const ProjectSpec& project,
                      const IncludeGraph& graph, const SourceTree& tree) {
  const Policy& policy = project.config.policy;
  const std::string path = joinPath(project.root, source);
  if (!tree.isAbsent(path) || matchesAnyPath(policy.ignore, source))
    return tree.isAbsent(path);
  const auto holdsIt = [&](const std::string& build) {
    const std::string folder = withoutDots(joinPath(project.root, build));
    return isUnder(path, folder) && !isUnder(project.root, folder);
  };
  if (policy.rules.empty() || policy.ownerOf(source) != noId || policy.bindsUnowned(source))
    return false;
  if (std::ranges::any_of(graph.builds, holdsIt))
    return true;
  const std::optional<Absence> absence = Checkout(project.root, tree).whyAbsent(path);
  return absence &&
         (absence->kind == Absence::Kind::Template || absence->kind == Absence::Kind::Ignored);
}

SavedGraph scanState(const ProjectSpec& project, const State& state, const Services& services) {
  ScanRequest request = project.scanRequest();
  request.buildPaths = state.builds.paths;
  request.hasWholeInput = state.hasWholeInput || state.isWeighed;
  request.cacheName = state.cacheName + (request.hasWholeInput ? " whole" : "");
  const auto scan = state.builds.areBorrowed ? scanCommands : scanBuilds;
  ScanResult result =
      scan(request, state.builds.commands.get(), *state.buildFiles, services.workers);
  tellCacheProblem(result.cacheProblem, services.listener);
  storeLexed(state, services.listener);
  services.listener.onScan(result.effort);
  return std::move(result.compiled);
}

/// What a scan without ScanRequest::hasWholeInput keeps, at a small part of the cost of one.
IncludeGraph narrowed(IncludeGraph whole, bool keepsOutsideIncludes) {
  FileSet leadsToProject;
  for (const File& file : whole.files)
    leadsToProject.add(file.inProject());
  const auto matters = [&](const Include& include) {
    return whole.files[include.file].inProject() ||
           (include.target != noId && leadsToProject[include.target]);
  };
  for (bool grew = true; std::exchange(grew, false);)
    for (const Include& include : whole.includes)
      if (!leadsToProject[include.file] && matters(include))
        leadsToProject[include.file] = grew = true;
  for (View& view : whole.views)
    std::erase_if(view.includes, [&](IncludeId id) {
      const Include& include = whole.includes[id];
      return (include.forced() && include.angled && include.spelling.text() == "stdc-predef.h") ||
             !(keepsOutsideIncludes || matters(include));
    });
  GraphBuilder builder;
  builder.addUnitsOf(whole);
  IncludeGraph graph = std::move(builder).finish();
  graph.hasOutsideIncludes = keepsOutsideIncludes;
  return graph;
}

StateGraph compiledGraphOf(const ProjectSpec& project, const State& state, bool scans,
                           const Services& services) {
  StateGraph compiled;
  std::vector<SavedGraph> parts;
  if (scans)
    parts.push_back(scanState(project, state, services));
  if (scans && state.isWeighed) {
    compiled.whole = std::move(parts.back().graph);
    parts.back().graph = narrowed(compiled.whole, project.scanRequest().keepsOutsideIncludes());
  }
  if (state.builds.ownGraph)
    parts.push_back(*state.builds.ownGraph);
  if (const std::vector<std::string>& paths = state.builds.savedGraphs; !paths.empty()) {
    parts.push_back(loadGraphs(paths, project.root, state.files->tree()));
    compiled.diagnostics = findMissingShards(parts.back().shards);
    llvm::append_range(compiled.diagnostics, findUnappliedOptions(project.given));
    llvm::append_range(compiled.diagnostics,
                       findEditsSince(parts.back().graph, paths.size() == 1 ? paths.front() : "",
                                      *state.buildFiles, services.workers));
  }
  if (parts.empty())
    return compiled;
  compiled.saved = parts.size() == 1 ? std::move(parts.front()) : mergeGraphs(std::move(parts));
  services.listener.onGraph(compiled.graph(), project.root);
  compiled.units = summariseUnits(compiled.graph(), [&](const std::string& source) {
    return isNeedlessSource(source, project, compiled.graph(), state.files->tree());
  });
  llvm::append_range(compiled.diagnostics, compiled.units->diagnostics);
  return compiled;
}

} // namespace

State todayOf(const ProjectSpec& project, const Workers& workers) {
  const Config& config = project.config;
  auto load = [cache = project.cacheFolder, paths = config.builds, edits = config.commands,
               root = project.root, tree = project.tree, isStaged = project.given.staged, workers] {
    std::vector<CompileCommand> commands;
    if (!paths.empty())
      commands = loadCommandsThrough(cache, paths, edits, root, tree, workers);
    if (isStaged) // The build may have a source that is not staged yet.
      std::erase_if(commands, [&](const CompileCommand& each) {
        return tree.isAbsent(each.source) && SourceTree::onDisk().isFile(each.source);
      });
    return commands;
  };
  const auto files = std::make_shared<FileCache>(project.tree, project.root);
  State today{.files = files,
              .buildFiles = files,
              .builds = {.paths = config.builds,
                         .savedGraphs = project.given.graphs,
                         .commands = std::async(std::launch::deferred, std::move(load))}};
  if (!config.builds.empty() && !project.cacheFolder.empty()) {
    today.lexed = std::make_shared<LexedCache>(project.cacheFolder, project.root);
    files->keepLexedIn(*today.lexed);
  }
  return today;
}

State withSearchFolders(State state, const std::vector<std::string>& folders) {
  std::vector<CompileCommand> commands = state.builds.commands.get();
  std::map<const CompileOptions*, std::shared_ptr<CompileOptions>> widened;
  for (CompileCommand& command : commands) {
    std::shared_ptr<CompileOptions>& options = widened[command.options.get()];
    if (!options) {
      options = std::make_shared<CompileOptions>(*command.options);
      for (const std::string& folder : folders)
        options->flags.preprocessor.push_back("-I" + folder);
      options->hash ^= llvm::xxHash64(join(folders, "\n"));
    }
    command.options = options;
  }
  state.builds.commands =
      std::async(std::launch::deferred, [all = std::move(commands)] { return all; });
  return state;
}

StateGraph graphOf(const ProjectSpec& project, const State& state,
                   std::optional<UncompiledRequest> uncompiled, const Services& services) {
  const StateBuilds& builds = state.builds;
  const bool scans = builds.areBorrowed ? !builds.commands.get().empty() : !builds.paths.empty();
  if (!uncompiled)
    return compiledGraphOf(project, state, scans, services);

  uncompiled->thirdPartyHeaders = project.config.policy.thirdPartyHeaders();
  const std::shared_ptr<Digests> digests =
      state.digests
          ? state.digests
          : std::make_shared<Digests>(
                project.cacheFolder,
                state.cacheName.empty() ? project.root : state.cacheName + " " + project.root);
  FileCache& files = *state.buildFiles;
  StateGraph full;
  services.workers.runBoth([&] { full = compiledGraphOf(project, state, scans, services); },
                           [&](const Workers& workers) {
                             files.sources(workers);
                             digests->records().load();
                           });
  full.unread =
      addUncompiledIncludes(full.saved.graph, *uncompiled, *digests, files, services.workers);
  if (!project.config.policy.rules.empty())
    markGeneratedCopies(full.saved.graph, files);
  services.listener.onGraph(full.graph(), project.root);
  if (!state.digests)
    tellCacheProblem(digests->records().store(*state.files), services.listener);
  services.listener.onSearch(digests->used(), digests->lexed());
  return full;
}

StateGraph graphForQuestion(const ProjectSpec& project, const State& state,
                            const UncompiledRequest& uncompiled, const Services& services) {
  StateGraph full = graphOf(project, state, uncompiled, services);
  for (Diagnostic& unread : std::exchange(full.unread, {})) {
    unread.gap = Gap::None;
    full.diagnostics.push_back(std::move(unread));
  }
  return full;
}

void storeLexed(const State& state, Listener& listener) {
  if (state.lexed)
    tellCacheProblem(state.lexed->records().store(*state.files), listener);
}

} // namespace incmap::inline project
