#include "tool/PastProject.h"

#include "freshness/Freshness.h"
#include "graph/GraphBuilder.h"
#include "isolation/Isolation.h"
#include "scan/uncompiled/Uncompiled.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "tool/Rules.h"

#include <algorithm>

namespace incmap {
namespace {

const GitFile* findIn(const std::vector<GitFile>& files, const std::string& path) {
  const auto found = std::ranges::lower_bound(files, path, {}, &GitFile::path);
  return found != files.end() && found->path == path ? &*found : nullptr;
}

} // namespace

PastProject::PastProject(Workspace& workspace, const Invocation& invocation,
                         const std::string& commit, std::optional<Renames> toToday)
    : workspace_(workspace), invocation_(invocation),
      listing_(invocation.git.repository().listCommit(commit)),
      overlay_(invocation.git.workingTree()), files_(overlay_.tree(), workspace.files),
      aliases_(overlay_.tree()), aliased_(aliases_.tree(), files_) {
  GitView& git = invocation.git;
  // What a sparse checkout leaves out was not deleted, so it is left out on both sides.
  std::set<std::string_view> leftOut;
  for (const GitFile& file : git.workTree().tracked) {
    if (!file.isLeftOut || !workspace.tree().isAbsent(file.path))
      continue;
    leftOut.insert(file.path);
    if (const GitFile* old = findIn(listing_, file.path);
        isCFamilyFile(file.path) && isUnder(file.path, workspace.root()) &&
        (old == nullptr || old->object != file.object))
      unseenEdits_.push_back(shortenPath(file.path, workspace.root()));
  }
  std::erase_if(listing_, [&](const GitFile& file) { return leftOut.contains(file.path); });
  showRevision(listing_, git.workTree(), git.workingTree(), overlay_);
  toToday_ = toToday ? std::move(*toToday) : findRenamesSince();
  for (const auto& [before, after] : toToday_.byOldName())
    if (const std::string path = joinPath(workspace.root(), after);
        findIn(listing_, path) == nullptr)
      aliases_.addSymlink(path, joinPath(workspace.root(), before));
  if (const std::string& doxyfile = workspace.config.doxyfile;
      !doxyfile.empty() && tree().isAbsent(doxyfile))
    useTodays(doxyfile);
}

Renames PastProject::findRenamesSince() const {
  const std::string& root = workspace_.root();
  const auto readerOf = [&root](const SourceTree& tree) {
    return [&root, &tree](const std::string& name) {
      return tree.readBytes(joinPath(root, name), limits::sourceBytes);
    };
  };
  LoneFiles deleted{{}, readerOf(tree())};
  LoneFiles added{{}, readerOf(workspace_.tree())};
  const auto isCandidate = [](const GitFile& file) {
    return file.kind == GitKind::File && mayBeIncluded(file.path);
  };
  for (const GitFile& file : listing_)
    if (isCandidate(file) && workspace_.files.probe(file.path).file == nullptr)
      deleted.names.push_back(shortenPath(file.path, root));
  for (const GitFile& file : invocation_.git.listFiles())
    if (isCandidate(file) && findIn(listing_, file.path) == nullptr)
      added.names.push_back(shortenPath(file.path, root));
  return findRenames(deleted, added);
}

bool PastProject::isInRepository(const std::string& path) const {
  const std::string real = workspace_.tree().resolvedPath(path);
  const GitRepository& repository = invocation_.git.repository();
  return isUnder(real, repository.top()) &&
         (findIn(invocation_.git.workTree().tracked, real) != nullptr ||
          findIn(listing_, real) != nullptr ||
          !repository.ask({"ls-files", "--others", "--exclude-standard", "--", real}).empty());
}

std::optional<std::string> PastProject::textOf(const std::string& path) const {
  const std::string real = workspace_.tree().resolvedPath(path);
  if (findIn(listing_, real) == nullptr || !tree().isFile(real))
    return std::nullopt;
  return tree().readText(real, limits::settingsBytes).str();
}

std::optional<Config> PastProject::config() const {
  const std::string& path = workspace_.configPath;
  try {
    if (const std::optional<std::string> text = path.empty() ? std::nullopt : textOf(path))
      return parseConfig(*text, path, workspace_.root(), tree());
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<CompileCommand> PastProject::commands() const {
  std::vector<CompileCommand> kept;
  for (CompileCommand command : workspace_.commands()) {
    const PathEntry& today = workspace_.files.probe(command.source, command.options->pathRules());
    const std::string name = workspace_.files.nameInGraph(
        today.file != nullptr ? today.realPath : withoutDots(command.source));
    const std::string then = joinPath(workspace_.root(), toToday_.before(name));
    if (toToday_.before(name) != name)
      command.source = then;
    const bool isNew = findIn(listing_, then) == nullptr &&
                       findIn(invocation_.git.workTree().untracked, then) != nullptr;
    if (!isNew && !tree().isAbsent(then))
      kept.push_back(std::move(command));
  }
  return kept;
}

// A file that moves into a component comes under its rules, which is a change. One that moves along
// with its component, or with the exception for it, has only changed its name.
void PastProject::followRules(IncludeGraph& graph) const {
  const Policy& today = workspace_.config.policy;
  if (toToday_.empty() || today.components.empty())
    return;
  const std::optional<Config> then = config();
  const bool rulesChanged =
      then && textOf(workspace_.configPath) !=
                  workspace_.tree().readText(workspace_.configPath, limits::settingsBytes).view();
  const Ownership old = assignOwners(graph, today);
  const std::set<ComponentId> inPlace(old.owner.begin(), old.owner.end());
  std::vector<std::pair<FileId, std::string>> followed;
  for (const auto& [before, after] : toToday_.byOldName()) {
    const std::optional<FileId> file = graph.find(before);
    const ComponentId owner = today.ownerOf(after);
    if (!file || graph.find(after))
      continue;
    if ((rulesChanged &&
         then->policy.nameOf(then->policy.ownerOf(before)) == today.nameOf(owner)) ||
        (old.owner[*file] == noId && !old.ignored[*file] && !inPlace.contains(owner)))
      followed.emplace_back(*file, after);
  }
  for (auto& [file, name] : followed)
    graph.files[file].path = std::move(name);
  sortTables(graph);
}

PastIncludes PastProject::scan(const std::string& cacheName, Digests& digests) {
  FileCache& files = filesByEitherName();
  PastIncludes past;
  if (std::vector<CompileCommand> units = commands(); !units.empty()) {
    ScanRequest request = workspace_.scanRequest();
    request.cacheName = cacheName;
    past.graph = scanCommands(request, std::move(units), files, invocation_.workers).compiled.graph;
    past.gaps = summariseUnits(past.graph).diagnostics;
  }
  const Policy& policy = workspace_.config.policy;
  const UncompiledRequest request{policy.rules.empty() ? ComputedTargets::Compiled
                                                       : ComputedTargets::Defined,
                                  policy.ignore, policy.thirdPartyHeaders()};
  llvm::append_range(
      past.gaps, addUncompiledIncludes(past.graph, request, digests, files, invocation_.workers));
  std::erase_if(past.gaps, [](const Diagnostic& each) { return each.gap == Gap::None; });
  followRules(past.graph);
  past.ownership = assignOwners(past.graph, policy);
  return past;
}

IsolationFindings PastProject::checkRules(const PastIncludes& past, const Baseline& baseline) {
  const Policy& policy = workspace_.config.policy;
  return checkIsolation(past.graph, policy, past.ownership, baseline,
                        judgeFor(policy, past.graph, past.ownership, filesByEitherName()).get());
}

void PastProject::useTodays(const std::string& path) {
  const std::string real = workspace_.tree().resolvedPath(path);
  if (invocation_.git.mounted().contains(real) || isUnder(workspace_.root(), real) ||
      !isUnder(real, invocation_.git.repository().top()))
    return;
  const std::vector<GitFile> known = invocation_.git.listFiles();
  const std::span<const GitFile> todays = filesUnder(known, real);
  overlay_.reveal(real);
  if (invocation_.options.rev.empty() || todays.empty())
    return;
  overlay_.hide(real);
  for (const GitFile& file : todays)
    overlay_.add(file);
}

// Sizes stand in for the content of what is not staged, as docs run to hundreds of megabytes and
// no drawing of other graphs keeps them all.
bool PastProject::useOwnDocs(const std::string& path) {
  const std::string real = workspace_.tree().resolvedPath(path);
  const std::vector<GitFile> known = invocation_.git.listFiles();
  const auto isSame = [&](const GitFile& old, const GitFile& now) {
    return old.path == now.path && old.object == now.object &&
           (old.kind != GitKind::File || workspace_.tree().status(now.path).size == old.size);
  };
  if (!std::ranges::equal(filesUnder(listing_, real), filesUnder(known, real), isSame)) {
    overlay_.hideDiskBelow(real);
    return false;
  }
  useTodays(real);
  return true;
}

DocsFindings PastProject::checkDocs(std::vector<PublishedDocs> docs, const IncludeGraph* compiled) {
  return incmap::checkDocs(std::move(docs), {workspace_.config.doxyfile}, compiled, files_,
                           invocation_.workers);
}

} // namespace incmap
