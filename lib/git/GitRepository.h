// GitRepository.h - What incmap asks of one git repository: its commits, and the files in them.
//
// A clone may lack commits or files that its origin has. No answer here is ever made from what
// happens to be present: it is either the one that a full clone would give, or an InputError with
// the `git fetch` that mends it.
#pragma once

#include "git/GitCommand.h"
#include "support/files/SourceTree.h"

#include <map>
#include <mutex>
#include <set>

namespace incmap::inline git {

class GitRepository;

enum class GitKind : uint8_t { Absent, File, Symlink, Submodule, Folder };

/// From a mode as git prints it, such as 100644.
GitKind gitKindOf(std::string_view mode);

struct GitFile {
  std::string path; // Absolute.
  GitKind kind = GitKind::Absent;
  std::string object = {};
  const GitRepository* repository = nullptr; // That holds the object.
  uint64_t size = 0;       // Only in the listing of a commit, or of what is staged.
  bool isLeftOut = false;  // Of a sparse checkout; only in that of the index.
  bool isFiltered = false; // A filter, such as git-crypt's, stores other bytes than a checkout has.
};

/// Shared, thread-safe. A commit is a full hash, and a revision is whatever a user typed.
class GitRepository {
public:
  /// Null if no folder from this one up is the top of a work tree. Runs nothing.
  static std::unique_ptr<GitRepository> around(const std::string& folder, const SourceTree& disk);
  GitRepository(std::string top, const SourceTree& disk) : top_(std::move(top)), disk_(disk) {}

  const std::string& top() const { return top_; }
  const SourceTree& disk() const { return disk_; }

  std::optional<std::string> findCommit(const std::string& revision) const;
  std::string requireCommit(const std::string& revision) const;
  /// For a commit that the repository around this one records. Returns it.
  std::string requireSubmoduleCommit(const std::string& commit) const;
  /// Where the history of `commit` leaves that of `revision`.
  std::string mergeBase(const std::string& revision, const std::string& commit) const;
  bool isShallow() const;

  /// What a path from the top leads to in a commit, through any symlinks. It has no path or size.
  GitFile findObject(const std::string& commit, const std::string& path) const;
  /// The files of a commit or a tree, as if that lay at `folder`. Submodules are single entries.
  std::vector<GitFile> listTree(const std::string& object, const std::string& folder) const;
  /// These three list the files of submodules too, if those are checked out, and sort by path.
  std::vector<GitFile> listCommit(const std::string& commit) const;
  std::vector<GitFile> listIndex() const;
  /// What `git commit` would commit. A hook is told of its `index` in GIT_INDEX_FILE.
  std::vector<GitFile> listStaged(const std::string& index) const;
  /// The tracked files whose content may differ from the index's, as their times or sizes do.
  std::vector<std::string> listTouched() const;
  /// Those that git does not ignore.
  std::vector<GitFile> listUntracked() const;
  /// Null unless one is checked out at this absolute path.
  const GitRepository* submoduleAt(const std::string& path) const;

  /// Takes it from the working tree if that has the same bytes, which is several times faster.
  FileContent read(const GitFile& file) const;

  /// The file of the working tree at its path, if that has the same bytes.
  std::optional<FileContent> readFromDisk(const GitFile& file) const;

  /// Returns git's output, and throws InputError if it fails.
  std::string ask(const std::vector<std::string>& arguments, const std::string& input = "") const;

private:
  [[noreturn]] void failWith(const std::string& complaint) const;
  std::vector<GitFile> listOwnIndex() const;
  std::vector<GitFile> parseIndex(const std::string& index) const;
  /// Sets the size of each file whose object is at hand.
  void measure(std::vector<GitFile>& files, const std::set<std::string_view>& missing = {}) const;
  void markFiltered(std::vector<GitFile>& files) const;
  std::vector<GitFile> withSubmodules(std::vector<GitFile> files) const;
  std::string readObject(const std::string& object) const;

  std::string top_;
  SourceTree disk_;
  mutable std::mutex lock_;
  mutable std::vector<std::unique_ptr<ChildProcess>> idleReaders_;
  mutable std::map<std::string, std::unique_ptr<GitRepository>> submodules_;
  mutable std::once_flag indexListed_;
  mutable std::vector<GitFile> index_;
};

} // namespace incmap::inline git
