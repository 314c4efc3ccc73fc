#include "project/GitView.h"

#include "config/Config.h"
#include "project/Root.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"

#include <llvm/Support/Process.h>

namespace incmap::inline project {
namespace {

/// The colon of REV:PATH. A revision may hold others in braces, as in main@{12:00}.
size_t findSeparator(std::string_view path) {
  if (isAbsolute(path) || path.starts_with('.') || path.starts_with(':'))
    return std::string_view::npos;
  const size_t colon = path.find(':');
  const size_t brace = path.find('{');
  return brace < colon ? path.find(':', path.find('}', brace)) : colon;
}

std::string fromTop(const std::string& path, const std::string& folder, const std::string& top) {
  const bool isRelative = isOneOf(path.substr(0, path.find('/')), {".", ".."});
  const std::string inTop = withoutDots(joinPath(isRelative ? folder : top, "./" + path));
  return inTop == top ? "" : shortenPath(inTop, top);
}

} // namespace

GitView::GitView(const Overrides& given, const SourceTree& disk)
    : given_(given), disk_(disk), mounts_(disk), revision_(mounts_.tree()) {
  if (!given.readsGit())
    return;
  if (given.staged && !given.rev.empty())
    fail("", "--staged and --rev each say which files to read; drop one");
  if (given.staged) {
    const std::string index = llvm::sys::Process::GetEnv("GIT_INDEX_FILE").value_or("");
    const GitRepository& git = repository("--staged");
    revisionFiles_ = git.listStaged(index.empty() ? "" : joinPath(git.top(), index));
    std::erase_if(revisionFiles_,
                  [&](const GitFile& file) { return file.isLeftOut && disk.isAbsent(file.path); });
  } else {
    revisionFiles_ = repository("--rev").listCommit(head());
  }
  showRevision(revisionFiles_, workTree(), untracked(), disk, revision_);
  const std::string root = findRoot(given, disk);
  if (root != repository().top() && filesUnder(revisionFiles_, root).empty())
    fail(root, "{} has no such folder; name another revision, or another root with --root",
         given.staged ? "git's index" : given.rev);
  if (given.config.empty())
    fillIn(joinPath(root, configName));
  else if (disk.isFile(given.config))
    revision_.reveal(disk.resolvedPath(given.config));
}

const GitRepository* GitView::findRepository() {
  if (!repository_)
    repository_ = GitRepository::around(findRoot(given_, disk_), disk_);
  return repository_->get();
}

const GitRepository& GitView::repository(std::string_view purpose) {
  const GitRepository* found = findRepository();
  if (found == nullptr)
    fail(findRoot(given_, disk_),
         "is in no git repository, and {} needs one; name a folder of a clone with --root",
         purpose);
  return *found;
}

const WorkTree& GitView::workTree() {
  if (!workTree_)
    workTree_ = listWorkTree(repository());
  return *workTree_;
}

const std::string& GitView::head() {
  if (head_.empty())
    head_ = repository().requireCommit(given_.rev.empty() ? "HEAD" : given_.rev);
  return head_;
}

bool GitView::hasHead() {
  return repository().findCommit("HEAD").has_value();
}

bool GitView::has(const GitFile& file) {
  if (!given_.readsGit())
    return isCheckedOut(file, workTree());
  const GitFile* own = findIn(revisionFiles_, file.path);
  return own != nullptr && own->object == file.object;
}

bool GitView::surelyHas(const std::string& path) {
  const GitFile* file = findIn(given_.readsGit() ? revisionFiles_ : workTree().tracked, path);
  return file != nullptr && file->kind == GitKind::File && !file->isLeftOut &&
         (given_.readsGit() || !std::ranges::binary_search(workTree().touched.get(), path));
}

void GitView::requireWhatWasRead() const {
  mounts_.requireWhatWasRead();
  revision_.requireWhatWasRead();
}

std::vector<GitFile> GitView::listFiles() {
  if (given_.readsGit())
    return revisionFiles_;
  std::vector<GitFile> files;
  std::ranges::merge(workTree().tracked, workTree().untracked, std::back_inserter(files), {},
                     &GitFile::path, &GitFile::path);
  return files;
}

std::set<std::string> GitView::findNeverTracked(std::set<std::string> names,
                                                const std::string& root) try {
  const GitRepository* found = findRepository();
  if (found == nullptr || !hasHead() || found->isShallow() ||
      std::ranges::none_of(listFiles(),
                           [&](const GitFile& file) { return isUnder(file.path, root); }))
    return {};
  const std::string added =
      found->ask({"diff-tree", "--stdin", "-r", "-c", "-z", "--root", "--name-only",
                  "--no-commit-id", "--no-renames", "--diff-filter=A"},
                 found->ask({"rev-list", head()}));
  for (const std::string_view path : recordsOf(added))
    names.erase(std::string(nameOf(path)));
  return names;
} catch (const InputError&) {
  return {};
}

void GitView::fillIn(const std::string& path) {
  if (!given_.readsGit() || path.empty() || disk_.isAbsent(path))
    return;
  if (const std::string real = disk_.resolvedPath(path); real != repository().top() &&
                                                         isUnder(real, repository().top()) &&
                                                         filesUnder(revisionFiles_, real).empty())
    revision_.reveal(real);
}

std::string GitView::mount(const std::string& path, const std::string& folder,
                           const std::string& root) {
  const size_t colon = findSeparator(path);
  if (colon == std::string::npos || !disk_.isAbsent(joinPath(folder, path)))
    return path;
  const std::string revision = path.substr(0, colon);
  const GitRepository* git = findRepository();
  if (git == nullptr)
    fail(path,
         "no such file or folder, and no git repository here that could have a revision "
         "'{}'; check the path",
         revision);
  const std::string commit = git->requireCommit(revision);
  const std::string inCommit = fromTop(path.substr(colon + 1), folder, git->top());
  GitFile object = contains(inCommit, "\n") ? GitFile() : git->findObject(commit, inCommit);
  if (object.kind == GitKind::Absent)
    fail(path, "{0} has no such file or folder; git ls-tree -r {0} lists what it has", revision);

  // A graph is known by its file's name, which the revision must not run into.
  const bool isTopFile = object.kind == GitKind::File && !contains(inCommit, "/");
  object.path = joinPath(root, revision + (isTopFile ? ":/" : ":") + inCommit);
  if (mounted_.emplace(object.path, commit).second)
    mounts_.mount(object.path, object.kind == GitKind::File
                                   ? std::vector{object}
                                   : git->listTree(object.object, object.path));
  return object.path;
}

} // namespace incmap::inline project
