#include "tool/Workspace.h"

#include "config/OwnPlaces.h"
#include "git/History.h"
#include "report/Findings.h"
#include "scan/store/CacheFile.h"
#include "scan/store/CommandCache.h"
#include "scan/store/ListingCache.h"
#include "scan/store/Merge.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"
#include "tool/BranchDocs.h"

#include <algorithm>
#include <ostream>

namespace incmap {
namespace {

/// A saved graph holds no commands, so options that edit them cannot reach it.
Diagnostics findUnappliedOptions(const Options& options) {
  Diagnostics unapplied;
  for (const auto& [name, values] : {std::pair{"--add-flag", &options.addFlags},
                                     {"--remove-flag", &options.removeFlags},
                                     {"--query-driver", &options.queryDriver},
                                     {"--remap", &options.remaps}}) {
    // A remap only finds files, and the graph itself tells of any that the scan did not find.
    const bool isGap = options.builds.empty() && values != &options.remaps;
    if (!values->empty())
      unapplied.push_back(
          {.message =
               fmt::format("{} has no effect on a saved graph; give it only to incmap scan", name),
           .gap = isGap ? Gap::SavedGraph : Gap::None});
  }
  return unapplied;
}

ReportSubject findSubject(const std::string& root, const Invocation& invocation) {
  const GitRepository* repository = invocation.git.findRepository();
  const std::string& top = repository != nullptr ? repository->top() : root;
  ReportSubject subject{shortenPath(root, parentOf(top))};
  subject.isWorkingTree = invocation.options.rev.empty();
  try {
    if (repository != nullptr)
      subject.commit = describeCommit(invocation.git.head(), *repository);
  } catch (const InputError&) {
    return subject; // The check itself may need neither git nor a commit.
  }
  return subject;
}

} // namespace

std::string findRoot(const Options& options, const SourceTree& tree) {
  if (!options.root.empty()) {
    if (!tree.isFolder(options.root))
      fail(options.root, "is not a folder; name the project's folder with --root");
    return tree.resolvedPath(options.root);
  }
  std::string here = tree.resolvedPath(".");
  for (std::string_view folder = here;; folder = parentOf(folder)) {
    if (tree.isFolder(joinPath(folder, ".")) && !tree.isAbsent(joinPath(folder, configName)))
      return std::string(folder);
    if (folder == "/")
      return here;
  }
}

Workspace::Workspace(const Invocation& invocation)
    : files(invocation.tree, findRoot(invocation.options, invocation.tree)),
      invocation_(invocation) {
  const Options& options = invocation.options;
  configPath = options.config;
  if (const std::string usual = joinPath(root(), configName);
      configPath.empty() && !tree().isAbsent(usual))
    configPath = shortenPath(usual, tree().resolvedPath("."));
  if (!configPath.empty())
    config =
        parseConfig(tree().readText(configPath, limits::settingsBytes), configPath, root(), tree());

  const auto namesAll = [&](const std::vector<std::string>& given,
                            const std::vector<std::string>& configured) {
    const auto placeOf = [&](const std::string& path) {
      const std::string real = tree().resolvedPath(path);
      return nameOf(real) == "compile_commands.json" ? std::string(parentOf(real)) : real;
    };
    return std::ranges::all_of(configured, [&](const std::string& path) {
      return std::ranges::count(given, placeOf(path), placeOf) > 0;
    });
  };
  configuresDocs = !config.docs.empty();
  usesConfiguredDocs = options.docs.empty() || namesAll(options.docs, config.docs);
  usesConfiguredBuilds =
      (options.builds.empty() && options.graphs.empty()) || namesAll(options.builds, config.builds);
  if (!options.builds.empty() || !options.graphs.empty())
    config.builds = options.builds;
  if (!options.docs.empty())
    config.docs = options.docs;
  if (!options.doxyfile.empty())
    config.doxyfile = options.doxyfile;
  for (const std::vector<std::string>& paths :
       {config.docs, config.builds, options.graphs, {config.doxyfile}})
    for (const std::string& path : paths)
      invocation.git.fillIn(path);
  trustInputs();
  docsAsWritten = config.docs;
  for (std::string& path : config.docs)
    path = tree().isAbsent(path)
               ? path
               : joinPath(tree().resolvedPath(parentOf(tree().absolutePath(path))), nameOf(path));
  for (std::string& path : config.docs)
    path = tree().isFolder(path) ? tree().resolvedPath(path) : path;
  config.failOnDivergence |= options.failOnDivergence;
  llvm::append_range(config.commands.addFlags, options.addFlags);
  llvm::append_range(config.commands.removeFlags, options.removeFlags);
  for (const std::string& remap : options.remaps) {
    const size_t equals = remap.find('=');
    if (equals == 0 || equals == std::string::npos)
      fail("", "--remap takes OLD=NEW, such as /workspace=., not '{}'", remap);
    config.commands.remaps.insert(config.commands.remaps.begin(),
                                  makeRemap(remap.substr(0, equals), remap.substr(equals + 1),
                                            tree().resolvedPath("."), tree()));
  }
  std::ranges::stable_sort(config.commands.remaps, std::greater(),
                           [](const auto& remap) { return remap.first.size(); });
}

void Workspace::trustInputs() const {
  // A configuration that the user keeps outside the checkout speaks for the user.
  if (!configPath.empty() && !tree().trust().isInCheckout(tree().resolvedPath(configPath))) {
    for (const std::string& build : config.builds)
      trustNamedBuild(build, tree());
    for (const std::vector<std::string>& paths : {config.docs, {config.doxyfile, baselinePath()}})
      for (const std::string& path : paths)
        trustNamedPath(path, tree());
  }
  for (const std::string& build : config.builds)
    trustIfOwnBuild(build, tree());
  for (const std::string& docs : config.docs)
    trustIfOwnDocs(docs, root(), tree());
  trustIfOwnDoxyfile(config.doxyfile, root(), tree());
}

std::string Workspace::baselinePath() const {
  return joinPath(configPath.empty() ? root() : parentOf(configPath), baselineName);
}

Baseline Workspace::readBaseline() const {
  const std::string path = baselinePath();
  return tree().isAbsent(path) ? Baseline()
                               : parseBaseline(tree().readText(path, limits::settingsBytes), path);
}

std::string Workspace::openDocs(const std::string& path) const {
  if (!tree().isAbsent(path))
    return path;
  if (!invocation_.options.docs.empty())
    return mountDocs(path, tree().resolvedPath("."), root(), invocation_.git);
  const std::string written = shortenPath(path, root());
  const std::string place = mountDocs(written, root(), root(), invocation_.git);
  return place == written ? path : place;
}

void Workspace::discoverBuild() {
  for (const std::string& folder : {root(), joinPath(root(), "build")})
    if (!hasBuild() && tree().isFile(joinPath(folder, "compile_commands.json")))
      config.builds = {folder};
  for (const std::string& build : config.builds)
    trustIfOwnBuild(build, tree());
}

void Workspace::requireBuild(std::string_view purpose) {
  discoverBuild();
  if (!hasBuild())
    fail("",
         "{} needs compile commands, and there is no compile_commands.json in {} or its build "
         "folder; name one with -p",
         purpose, root());
}

std::string Workspace::cacheFolder() const {
  const Options& options = invocation_.options;
  if (options.noCache)
    return "";
  if (options.cacheDir.empty())
    return defaultCacheFolder();
  requireNoLinkOut(options.cacheDir, invocation_.git.workingTree());
  return tree().absolutePath(options.cacheDir);
}

ScanRequest Workspace::scanRequest() const {
  const Options& options = invocation_.options;
  ScanRequest request;
  request.buildPaths = config.builds;
  request.commands = config.commands;
  for (const std::string& list : options.queryDriver)
    for (const std::string_view pattern : split(list, ','))
      request.queryDriver.emplace_back(pattern);
  request.fullPreprocessing = options.fullPreprocessing;
  request.thirdPartyHeaders = config.policy.thirdPartyHeaders();
  request.cacheFolder = cacheFolder();
  if (!options.shard.empty()) {
    constexpr unsigned mostShards = 10'000;
    const std::vector<std::string_view> parts = split(options.shard, '/');
    request.shardIndex = parseNumber(parts.front()).value_or(0);
    request.shardCount = parseNumber(parts.back()).value_or(0);
    if (parts.size() != 2 || request.shardIndex < 1 || request.shardIndex > request.shardCount ||
        request.shardCount > mostShards)
      fail("", "--shard takes I/N with I from 1 to N, such as 2/4, not '{}'", options.shard);
  }
  return request;
}

Report Workspace::startReport() const {
  Report report;
  report.command = invocation_.options.command;
  report.root = root();
  for (const auto& [path, commit] : invocation_.git.mounted())
    report.gitPaths.push_back(path);
  report.configuration = configPath.empty() ? "" : tree().resolvedPath(configPath);
  if (invocation_.wantsHtml())
    report.subject = findSubject(root(), invocation_);
  return report;
}

Compiled Workspace::compile() {
  const Options& options = invocation_.options;
  Compiled compiled;
  std::vector<SavedGraph> parts;
  if (!config.builds.empty()) {
    if (!lexed_ && !cacheFolder().empty())
      files.keepLexedIn(lexed_.emplace(cacheFolder(), root()));
    ScanResult scan = scanBuilds(scanRequest(), commands(), files, invocation_.workers);
    warnOfCache(scan.cacheProblem);
    storeLexed();
    if (options.stats)
      showEffort(scan.effort);
    parts.push_back(std::move(scan.compiled));
  }
  if (!options.graphs.empty()) {
    parts.push_back(loadGraphs(options.graphs, root(), tree()));
    compiled.diagnostics = findMissingShards(parts.back().shards);
    llvm::append_range(compiled.diagnostics, findUnappliedOptions(options));
    llvm::append_range(compiled.diagnostics,
                       findEditsSince(parts.back().graph,
                                      options.graphs.size() == 1 ? options.graphs.front() : "",
                                      files, invocation_.workers));
  }
  if (parts.empty())
    return compiled;
  compiled.saved = parts.size() == 1 ? std::move(parts.front()) : mergeGraphs(std::move(parts));
  invocation_.outputs.noteRead(compiled.saved.graph, root());
  compiled.units = summariseUnits(compiled.saved.graph);
  llvm::append_range(compiled.diagnostics, compiled.units->diagnostics);
  return compiled;
}

Compiled Workspace::compileBefore(const UncompiledRequest& request) {
  Digests& digests = digests_.emplace(cacheFolder(), root());
  Compiled compiled;
  invocation_.workers.runBoth([&] { compiled = compile(); },
                              [&](const Workers& workers) {
                                if (const std::string folder = cacheFolder(); !folder.empty()) {
                                  ListingCache listings(folder, root(), tree());
                                  files.sources(workers, &listings);
                                  listings.store();
                                }
                                prepareUncompiled(request, digests, files, workers);
                              });
  return compiled;
}

void Workspace::storeLexed() {
  if (lexed_)
    warnOfCache(lexed_->records().store(files));
}

void Workspace::warnOfCache(const std::string& problem) {
  if (!problem.empty() && !std::exchange(hasWarnedOfCache_, true))
    invocation_.warn({{Severity::Warning, problem}});
}

void Workspace::showEffort(const ScanEffort& effort) const {
  std::ostream& err = invocation_.streams.err;
  err << fmt::format("units: {} cached, {} replayed, {} preprocessed\n", effort.cached, effort.fast,
                     effort.full);
  std::vector<std::pair<SlowCause, size_t>> causes(effort.slowCauses.begin(),
                                                   effort.slowCauses.end());
  std::ranges::stable_sort(causes, std::greater(), &std::pair<SlowCause, size_t>::second);
  for (const auto& [cause, units] : causes)
    err << fmt::format("  {}{} preprocessed for {}\n", leadOf(cause.file, cause.line),
                       counted(units, "unit"), cause.what);
}

Diagnostics Workspace::addUncompiled(Compiled& compiled, UncompiledRequest request) {
  request.thirdPartyHeaders = config.policy.thirdPartyHeaders();
  Digests& digests = digests_ ? *digests_ : digests_.emplace(cacheFolder(), root());
  Diagnostics unread =
      addUncompiledIncludes(compiled.saved.graph, request, digests, files, invocation_.workers);
  invocation_.outputs.noteRead(compiled.saved.graph, root());
  warnOfCache(digests.records().store(files));
  if (invocation_.options.stats)
    invocation_.streams.err << fmt::format("files: {} searched for includes, {} of them anew\n",
                                           digests.used(), digests.lexed());
  digests_.reset();
  return unread;
}

Compiled Workspace::compileAndRead(const UncompiledRequest& request) {
  Compiled compiled = compileBefore(request);
  for (Diagnostic& unread : addUncompiled(compiled, request)) {
    unread.gap = Gap::None;
    compiled.diagnostics.push_back(std::move(unread));
  }
  return compiled;
}

const std::vector<CompileCommand>& Workspace::commands() const {
  if (!commands_ || commands_->empty())
    commands_ = config.builds.empty()
                    ? std::vector<CompileCommand>()
                    : loadCommandsThrough(cacheFolder(), config.builds, config.commands, root(),
                                          tree(), invocation_.workers);
  return *commands_;
}

FileSet Workspace::filesNamed(const std::string& operand, const IncludeGraph& graph) const {
  const auto select = [&](const std::function<bool(const std::string&)>& matches) {
    FileSet selected;

    for (const File& file : graph.files)
      selected.add(matches(file.path));
    return selected;
  };
  for (const std::string& place : {tree().absolutePath(operand), joinPath(root(), operand)}) {
    const std::string real = tree().resolvedPath(place);
    FileSet selected =
        select([&](const std::string& path) { return isUnder(joinPath(root(), path), real); });
    if (llvm::is_contained(selected, true))
      return selected;
  }
  std::vector<std::string> endings;
  std::vector<std::string> names;
  for (const File& file : graph.files) {
    if (endsWithPath(file.path, operand))
      endings.push_back(file.path);
    names.push_back(contains(operand, "/") ? file.path : std::string(nameOf(file.path)));
  }
  if (endings.size() > 1)
    fail("", "'{}' could be {}; give more of its path", operand, someOf(endings));
  for (const Component& component : config.policy.components)
    names.push_back(component.name);
  if (endings.empty())
    fail("", "'{}' is no component, and no file or folder of the project; {}", operand,
         suggestion(operand, names));
  return select([&](const std::string& path) { return path == endings.front(); });
}

} // namespace incmap
