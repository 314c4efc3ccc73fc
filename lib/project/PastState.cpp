#include "project/PastState.h"

#include "commands/CompileDatabase.h"
#include "graph/GraphBuilder.h"
#include "isolation/Isolation.h"
#include "scan/unseen/Namesakes.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Limits.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/Support/xxhash.h>

#include <algorithm>

namespace incmap::inline project {

PastState::PastState(const ProjectSpec& project, const State& today, GitView& git,
                     PastRequest request)
    : project_(project), today_(today), git_(git),
      listing_(git.repository().listCommit(request.commit)), overlay_(git.workingTree()),
      aliases_(overlay_.tree()) {
  if (const WorkTree& known = git.workTree(); project.root != git.repository().top() &&
                                              filesUnder(known.tracked, project.root).empty() &&
                                              filesUnder(known.untracked, project.root).empty())
    fail(project.root,
         "the repository at {} knows no file here, so it has no earlier state; run incmap in a "
         "clone of the project",
         git.repository().top());
  const bool hasMoved = followMovedRoot();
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
  showRevision(listing_, git.workTree(), git.untracked(), git.workingTree(), overlay_);
  if (request.ownGraph)
    useOwnGraph(request.ownGraph->graph);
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

  if (!hasMoved && !request.ownGraph)
    ownCommands_ = loadTrackedDatabases();
  const auto files = std::make_shared<FileCache>(tree(), *today.files);
  state_ = {.files = files,
            .buildFiles = toToday_.empty() || request.ownGraph || !ownCommands_.empty()
                              ? files
                              : std::make_shared<FileCache>(aliases_.tree(), *files),
            .builds = {.paths = today.builds.paths,
                       .savedGraphs = {},
                       .commands = std::async(std::launch::deferred,
                                              [this] {
                                                return state_.builds.ownGraph
                                                           ? std::vector<CompileCommand>()
                                                           : borrowCommands();
                                              }),
                       .areBorrowed = true,
                       .ownGraph = std::move(request.ownGraph)},
            .cacheName = std::move(request.cacheName),
            .digests = std::move(request.digests),
            .isWeighed = request.isWeighed};
}

// A project that has moved as a whole is shown where it lies today.
bool PastState::followMovedRoot() {
  const std::string& root = project_.root;
  const std::vector<GitFile> known = git_.listFiles();
  std::multimap<std::string_view, std::string_view>
      lacking; // Today's paths from the root, by name.
  size_t sources = 0;
  for (const GitFile& file : filesUnder(known, root)) {
    sources += isCFamilyFile(file.path) ? 1U : 0U;
    if (isCFamilyFile(file.path) && findIn(listing_, file.path) == nullptr)
      lacking.emplace(nameOf(file.path), std::string_view(file.path).substr(root.size()));
  }
  const std::string config = project_.tree.resolvedPath(project_.configPath);
  if (2 * lacking.size() <= sources ||
      (!project_.configPath.empty() && findIn(listing_, config) != nullptr))
    return false;
  std::map<std::string, size_t> votes;
  for (const GitFile& file : listing_)
    for (const auto& [name, tail] : llvm::make_range(lacking.equal_range(nameOf(file.path))))
      if (file.path.ends_with(tail) && findIn(known, file.path) == nullptr)
        ++votes[file.path.substr(0, file.path.size() - tail.size())];
  const auto best =
      std::ranges::max_element(votes, {}, [](const auto& each) { return each.second; });
  if (best == votes.end() || 2 * best->second <= sources)
    return false;
  for (GitFile& file : listing_)
    if (isUnder(file.path, best->first) && findIn(known, file.path) == nullptr)
      file.path = root + file.path.substr(best->first.size());
  std::ranges::stable_sort(listing_, {}, &GitFile::path);
  return true;
}

void PastState::useOwnGraph(const IncludeGraph& graph) {
  const std::string& root = project_.root;
  FileCache files(tree(), root);
  std::vector<std::string> others;
  for (const File& file : graph.files) {
    const std::string path = joinPath(root, file.path);
    SourceFile* found = file.hash != 0 ? files.probe(path).file : nullptr;
    if (file.hash == 0 || (found != nullptr && files.hash(*found) == file.hash))
      continue;
    const GitFile* old = findIn(listing_, path);
    // A checkout may have other line ends than the repository.
    if (old != nullptr && found != nullptr &&
        (old->isFiltered ||
         llvm::xxHash64(replaceAll(files.bytes(*found), "\n", "\r\n")) == file.hash))
      continue;
    if (old != nullptr || findIn(git_.workTree().tracked, path) != nullptr)
      others.push_back(file.path);
    else
      regenerated_.insert(file.path);
  }
  if (!others.empty())
    fail("",
         "the graph of the base has another {} than the base; run incmap scan in a clean checkout "
         "of the base",
         someOf(others));
  for (const std::string& name : regenerated_)
    if (const std::string path = joinPath(root, name); !tree().isAbsent(path))
      overlay_.hide(path);
}

bool PastState::isGenerated(const std::string& file) const {
  const std::string path = joinPath(project_.root, file);
  const WorkTree& workTree = git_.workTree();
  return project_.tree.trust().covers(path) && !isUnder(path, "/usr") &&
         findIn(listing_, path) == nullptr && findIn(workTree.tracked, path) == nullptr &&
         findIn(workTree.untracked, path) == nullptr;
}

bool PastState::isFiltered(const std::string& file) const {
  const GitFile* old = findIn(listing_, joinPath(project_.root, toToday_.before(file)));
  return old != nullptr && old->isFiltered && !isCheckedOut(*old, git_.workTree());
}

std::vector<std::string> PastState::editedSourcesNamed(std::string_view name) const {
  std::vector<std::string> edited;
  for (const GitFile& file : listing_)
    if (nameOf(file.path) == name && !git_.has(file))
      edited.push_back(shortenPath(file.path, project_.root));
  return edited;
}

BuildEdits PastState::buildEdits() const {
  return findBuildEdits(listing_, project_, git_);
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
    return file.kind == GitKind::File && mayHoldIncludes(file.path);
  };
  for (const GitFile& file : listing_)
    if (isCandidate(file) && !git_.surelyHas(file.path) &&
        today_.files->probe(file.path).file == nullptr)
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

std::vector<CompileCommand> PastState::loadTrackedDatabases() const {
  const std::vector<std::string>& paths = today_.builds.paths;
  const auto isTrackedAndEdited = [&](const std::string& build) {
    const GitFile* old =
        findIn(listing_, project_.tree.resolvedPath(findDatabase(build, project_.tree)));
    return old != nullptr && !git_.has(*old);
  };
  try {
    if (std::ranges::all_of(paths, isTrackedAndEdited))
      return loadCommands(paths, project_.config.commands, project_.root, tree(), {});
    return {};
  } catch (const InputError&) {
    return {}; // Such as one that was written for another checkout.
  }
}

std::vector<CompileCommand> PastState::borrowCommands() const {
  if (!ownCommands_.empty())
    return ownCommands_;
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

std::vector<std::string> PastState::foldersLostSince(const IncludeGraph& graph) const {
  std::vector<std::string> folders;
  std::optional<Namesakes> namesakes;
  for (const Include& include : graph.includes) {
    if (hasOwnBuild() || !include.compiled || include.target != noId || include.forced())
      continue;
    const std::string& file = graph.pathOf(include.file);
    const std::string_view spelling = include.spelling.text();
    SourceFile* today = today_.files->probe(joinPath(project_.root, toToday_.after(file))).file;
    const auto isSame = [&](const Directive& each) { return each.name.text() == spelling; };
    if (today == nullptr || std::ranges::any_of(today_.files->lexed(*today).directives, isSame))
      continue;
    if (!namesakes)
      namesakes.emplace(graph.projectPaths());
    // Only a header that the file still names can have been respelled.
    for (const std::string_view path : nearestOf(namesakes->endingIn(spelling), file))
      if (std::ranges::any_of(today_.files->lexed(*today).directives, [&](const Directive& each) {
            return each.isInclude() &&
                   nameOf(each.name.text()) == nameOf(toToday_.after(std::string(path)));
          }))
        folders.push_back(joinPath(project_.root, path.substr(0, path.size() - spelling.size())));
  }
  sortUnique(folders);
  return folders;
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
  if (!project_.given.readsGit() || todays.empty())
    return;
  overlay_.hide(real);
  for (const GitFile& file : todays)
    overlay_.add(file);
}

bool PastState::useOwnDocs(const std::string& path) {
  const std::string real = project_.tree.resolvedPath(path);
  const std::vector<GitFile> known = git_.listFiles();
  const auto isSame = [&](const GitFile& old, const GitFile& now) {
    return old.path == now.path && git_.has(old);
  };
  if (!std::ranges::equal(filesUnder(listing_, real), filesUnder(known, real), isSame)) {
    overlay_.hideDiskBelow(real);
    return false;
  }
  useTodays(real);
  return true;
}

} // namespace incmap::inline project
