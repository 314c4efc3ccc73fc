#include "project/BranchDocs.h"

#include "doxygen/output/HtmlFolder.h"
#include "support/Collections.h"
#include "support/Error.h"
#include "support/Path.h"
#include "support/Text.h"
#include "support/process/Process.h"

#include <llvm/ADT/StringRef.h>

namespace incmap::inline project {
namespace {

/// From the paths of all files. Folders with only graphs count if there is no whole one.
std::vector<std::string> htmlFoldersAmong(const std::vector<std::string_view>& files) {
  std::vector<std::string> whole;
  std::vector<std::string> partial;
  for (const std::string_view file : files) {
    if (llvm::is_contained(htmlFolderMarks, nameOf(file)))
      whole.emplace_back(parentOf(file));
    else if (file.ends_with("__incl.map"))
      partial.emplace_back(parentOf(file));
  }
  std::vector<std::string>& found = whole.empty() ? partial : whole;
  sortUnique(found);
  std::ranges::sort(found,
                    [](llvm::StringRef a, llvm::StringRef b) { return a.compare_numeric(b) < 0; });
  return found;
}

/// `place` is REV:PATH, and each of `folders` starts there.
std::string onlyOneOf(std::vector<std::string> folders, const std::string& place) {
  constexpr size_t mostShown = 40;
  for (std::string& folder : folders)
    folder = place.ends_with(':') || folder.empty() ? place + folder : joinPath(place, folder);
  if (folders.size() > 1)
    fail("", "{} holds {} sets of docs; name one with --docs: {}",
         llvm::StringRef(place).rtrim(':').str(), folders.size(), someOf(folders, mostShown));
  return folders.front();
}

} // namespace

std::string mountDocs(const std::string& path, const std::string& folder, const std::string& root,
                      GitView& git) {
  std::string place = git.mount(path, folder, root);
  const SourceTree& tree = git.tree();
  if (!git.mounted().contains(place) || !tree.isFolder(place))
    return place;
  const std::vector<std::string> files = tree.listTree(place).files;
  const std::vector<std::string> below = htmlFoldersAmong({files.begin(), files.end()});
  if (below.empty() || below.front().empty())
    return place;
  return git.mount(onlyOneOf(below, shortenPath(place, root)), folder, root);
}

std::string discoverBranchDocs(const std::string& root, GitView& git) {
  const GitRepository* repository = git.findRepository();
  if (repository == nullptr || !findProgram("git", repository->top()))
    return "";
  for (const std::string name : {"gh-pages", "docs"}) {
    // A local branch is often an old copy of the published one, so the newest comes first.
    const GitAnswer branches =
        runGit(repository->top(),
               {"for-each-ref", "--sort=-refname", "--sort=-committerdate",
                "--format=%(refname:short)", "refs/heads/" + name, "refs/remotes/*/" + name});
    for (const std::string_view line : recordsOf(branches.out, '\n')) {
      const std::string branch(line);
      if (nameOf(branch) != name)
        continue;
      const std::string files = repository->ask(
          {"ls-tree", "-r", "-z", "--name-only", "--full-tree", repository->requireCommit(branch)});
      if (const std::vector<std::string> folders = htmlFoldersAmong(recordsOf(files));
          !folders.empty())
        return git.mount(onlyOneOf(folders, branch + ":"), root, root);
    }
  }
  return "";
}

} // namespace incmap::inline project
