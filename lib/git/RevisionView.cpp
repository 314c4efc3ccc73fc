#include "git/RevisionView.h"

#include "support/Path.h"
#include "support/Text.h"

#include <algorithm>
#include <unordered_set>

namespace incmap::inline git {
namespace {

bool isInBuildFolder(const std::string& path, const WorkTree& workTree,
                     const GitRepository& repository, std::map<std::string, bool>& known) {
  for (std::string folder(parentOf(path)); folder != repository.top(); folder = parentOf(folder)) {
    const auto has = [&](const char* name) {
      return repository.disk().isFile(joinPath(folder, name));
    };
    const auto [answer, isNew] = known.try_emplace(folder);
    if (isNew)
      answer->second =
          (has("compile_commands.json") || has("CMakeCache.txt")) &&
          std::ranges::none_of(filesUnder(workTree.tracked, folder), isCFamilyFile, &GitFile::path);
    if (answer->second)
      return true;
  }
  return false;
}

} // namespace

const GitFile* findIn(const std::vector<GitFile>& files, const std::string& path) {
  const auto found = std::ranges::lower_bound(files, path, {}, &GitFile::path);
  return found != files.end() && found->path == path ? &*found : nullptr;
}

bool isCheckedOut(const GitFile& file, const WorkTree& workTree) {
  const GitFile* staged = findIn(workTree.tracked, file.path);
  if (staged == nullptr || file.kind != GitKind::File)
    return staged != nullptr && staged->object == file.object;
  return std::ranges::binary_search(workTree.touched.get(), file.path)
             ? file.repository->readFromDisk(file).has_value()
             : staged->object == file.object;
}

std::span<const GitFile> filesUnder(std::span<const GitFile> files, const std::string& path) {
  const auto firstFrom = [&](const std::string& start) {
    return std::ranges::lower_bound(files, start, {}, &GitFile::path);
  };
  if (const auto itself = firstFrom(path);
      itself != files.end() && itself->path == path && itself->kind != GitKind::Submodule)
    return {itself, 1};
  return {firstFrom(path + '/'), firstFrom(path + static_cast<char>('/' + 1))};
}

WorkTree listWorkTree(const GitRepository& repository) {
  WorkTree workTree{repository.listIndex(), {}, std::async(std::launch::deferred, [&repository] {
                      return repository.listTouched();
                    })};
  std::map<std::string, bool> buildFolders;
  for (GitFile& file : repository.listUntracked())
    if (mayHoldIncludes(file.path) &&
        !isInBuildFolder(file.path, workTree, repository, buildFolders))
      workTree.untracked.push_back(std::move(file));
  return workTree;
}

void showRevision(const std::vector<GitFile>& files, const WorkTree& workTree,
                  UntrackedFiles untracked, const SourceTree& disk, GitOverlay& overlay) {
  std::unordered_set<std::string_view> paths;
  std::unordered_set<std::string_view> names;
  for (const GitFile& file : files) {
    paths.insert(file.path);
    names.insert(nameOf(file.path));
  }
  // The folders that the commit lacks, inner ones first, and whether each holds an unlisted file.
  std::map<std::string, bool, std::greater<>> lacking;
  const auto remove = [&](const std::string& path, bool staysByName) {
    if (paths.contains(path) || disk.isAbsent(parentOf(path)))
      return;
    staysByName ? overlay.unlist(path) : overlay.hide(path);
    for (std::string folder(parentOf(path)); folder != "/" && filesUnder(files, folder).empty();
         folder = parentOf(folder))
      lacking[folder] |= staysByName;
  };
  for (const GitFile& file : workTree.tracked)
    remove(file.path, false);
  for (const GitFile& file : workTree.untracked) // One with a namesake could shadow that.
    remove(file.path,
           untracked == UntrackedFiles::FoundByName && !names.contains(nameOf(file.path)));
  for (const GitFile& file : files) {
    // Only the checkout has such a file as a compiler would read it.
    if (file.isFiltered && disk.isFile(file.path) && isCheckedOut(file, workTree))
      overlay.reveal(file.path);
    else
      overlay.add(file);
  }
  for (const auto& [folder, staysByName] : lacking)
    if (!paths.contains(folder) && overlay.tree().listFolder(folder).entries.empty())
      staysByName ? overlay.unlist(folder) : overlay.hide(folder);
}

} // namespace incmap::inline git
