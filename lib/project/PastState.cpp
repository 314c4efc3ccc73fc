#include "project/PastState.h"

#include "graph/GraphBuilder.h"
#include "isolation/Isolation.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline project {
namespace {

const GitFile* findIn(const std::vector<GitFile>& files, const std::string& path) {
  const auto found = std::ranges::lower_bound(files, path, {}, &GitFile::path);
  return found != files.end() && found->path == path ? &*found : nullptr;
}

} // namespace

PastState::PastState(const ProjectSpec& project, const State& today, GitView& git,
                     PastRequest request)
    : project_(project), today_(today), git_(git),
      listing_(git.repository().listCommit(request.commit)), overlay_(git.workingTree()),
      aliases_(overlay_.tree()) {
  // What a sparse checkout leaves out was not deleted, so it is left out on both sides.
  std::set<std::string_view> leftOut;
  for (const GitFile& file : git.workTree().tracked) {
    if (!file.isLeftOut || !project.tree.isAbsent(file.path))
      continue;
    leftOut.insert(file.path);
    if (const GitFile* old = findIn(listing_, file.path);
        isCFamilyFile(file.path) && isUnder(file.path, project.root) &&
        (old == nullptr || old->object != file.object))
      unseenEdits_.push_back(shortenPath(file.path, project.root));
  }
  std::erase_if(listing_, [&](const GitFile& file) { return leftOut.contains(file.path); });
  showRevision(listing_, git.workTree(), git.workingTree(), overlay_);
  toToday_ = request.toToday ? std::move(*request.toToday) : findRenamesSince();
  for (const auto& [before, after] : toToday_.byOldName())
    if (const std::string path = joinPath(project.root, after); findIn(listing_, path) == nullptr)
      aliases_.addSymlink(path, joinPath(project.root, before));
  if (const std::string& doxyfile = project.config.doxyfile;
      !doxyfile.empty() && tree().isAbsent(doxyfile))
    useTodays(doxyfile);
  for (const std::string& path : project.config.docs) {
    if (request.docs == PastDocs::Own)
      hasTodaysDocs_ &= useOwnDocs(path);
    else if (request.docs == PastDocs::Todays)
      useTodays(path);
  }

  const auto files = std::make_shared<FileCache>(tree(), *today.files);
  state_ = {
      .files = files,
      .buildFiles = toToday_.empty() ? files : std::make_shared<FileCache>(aliases_.tree(), *files),
      .builds = {.paths = today.builds.paths,
                 .savedGraphs = {},
                 .commands = std::async(std::launch::deferred, [this] { return borrowCommands(); }),
                 .areBorrowed = true},
      .cacheName = std::move(request.cacheName),
      .digests = std::move(request.digests)};
}

Renames PastState::findRenamesSince() const {
  const std::string& root = project_.root;
  const auto readerOf = [&root](const SourceTree& tree) {
    return [&root, &tree](const std::string& name) {
      return tree.readBytes(joinPath(root, name), limits::sourceBytes);
    };
  };
  LoneFiles deleted{{}, readerOf(tree())};
  LoneFiles added{{}, readerOf(project_.tree)};
  const auto isCandidate = [](const GitFile& file) {
    return file.kind == GitKind::File && mayBeIncluded(file.path);
  };
  for (const GitFile& file : listing_)
    if (isCandidate(file) && today_.files->probe(file.path).file == nullptr)
      deleted.names.push_back(shortenPath(file.path, root));
  for (const GitFile& file : git_.listFiles())
    if (isCandidate(file) && findIn(listing_, file.path) == nullptr)
      added.names.push_back(shortenPath(file.path, root));
  return findRenames(deleted, added);
}

bool PastState::isInRepository(const std::string& path) const {
  const std::string real = project_.tree.resolvedPath(path);
  const GitRepository& repository = git_.repository();
  return isUnder(real, repository.top()) &&
         (findIn(git_.workTree().tracked, real) != nullptr || findIn(listing_, real) != nullptr ||
          !repository.ask({"ls-files", "--others", "--exclude-standard", "--", real}).empty());
}

std::optional<std::string> PastState::textOf(const std::string& path) const {
  const std::string real = project_.tree.resolvedPath(path);
  if (findIn(listing_, real) == nullptr || !tree().isFile(real))
    return std::nullopt;
  return tree().readText(real, limits::settingsBytes).str();
}

std::optional<Config> PastState::config() const {
  const std::string& path = project_.configPath;
  try {
    if (const std::optional<std::string> text = path.empty() ? std::nullopt : textOf(path))
      return parseConfig(*text, path, project_.root, tree());
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::vector<CompileCommand> PastState::borrowCommands() const {
  std::vector<CompileCommand> kept;
  for (CompileCommand command : today_.builds.commands.get()) {
    const PathEntry& today = today_.files->probe(command.source, command.options->pathRules());
    const std::string name = today_.files->nameInGraph(
        today.file != nullptr ? today.realPath : withoutDots(command.source));
    const std::string then = joinPath(project_.root, toToday_.before(name));
    if (toToday_.before(name) != name)
      command.source = then;
    const bool isNew =
        findIn(listing_, then) == nullptr && findIn(git_.workTree().untracked, then) != nullptr;
    if (!isNew && !tree().isAbsent(then))
      kept.push_back(std::move(command));
  }
  return kept;
}

// A file that moves into a component comes under its rules, which is a change. One that moves along
// with its component, or with the exception for it, has only changed its name.
IncludeGraph PastState::withRulesFollowed(IncludeGraph graph) const {
  const Policy& today = project_.config.policy;
  if (toToday_.empty() || today.components.empty())
    return graph;
  const std::optional<Config> then = config();
  const bool rulesChanged =
      then && textOf(project_.configPath) !=
                  project_.tree.readText(project_.configPath, limits::settingsBytes).view();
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
  return graph;
}

void PastState::useTodays(const std::string& path) {
  const std::string real = project_.tree.resolvedPath(path);
  if (git_.mounted().contains(real) || isUnder(project_.root, real) ||
      !isUnder(real, git_.repository().top()))
    return;
  const std::vector<GitFile> known = git_.listFiles();
  const std::span<const GitFile> todays = filesUnder(known, real);
  overlay_.reveal(real);
  if (project_.given.rev.empty() || todays.empty())
    return;
  overlay_.hide(real);
  for (const GitFile& file : todays)
    overlay_.add(file);
}

// Sizes stand in for the content of what is not staged, as docs run to hundreds of megabytes and
// no drawing of other graphs keeps them all.
bool PastState::useOwnDocs(const std::string& path) {
  const std::string real = project_.tree.resolvedPath(path);
  const std::vector<GitFile> known = git_.listFiles();
  const auto isSame = [&](const GitFile& old, const GitFile& now) {
    return old.path == now.path && old.object == now.object &&
           (old.kind != GitKind::File || project_.tree.status(now.path).size == old.size);
  };
  if (!std::ranges::equal(filesUnder(listing_, real), filesUnder(known, real), isSame)) {
    overlay_.hideDiskBelow(real);
    return false;
  }
  useTodays(real);
  return true;
}

} // namespace incmap::inline project
