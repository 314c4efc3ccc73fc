// GitView.h - The files that a command sees: the disk, with whatever it was told to read from git.
// Git is run only once something asks for it.
#pragma once

#include "git/RevisionView.h"
#include "project/Overrides.h"

namespace incmap::inline project {

class GitView {
public:
  /// Throws InputError if --rev cannot be read.
  GitView(const Overrides& given, const SourceTree& disk);

  /// With the revision that --rev names, or with what is staged.
  const SourceTree& tree() const { return revision_.tree(); }
  /// Without it, but with everything mounted.
  const SourceTree& workingTree() const { return mounts_.tree(); }

  /// Null outside a repository.
  const GitRepository* findRepository();
  /// Throws InputError, saying that `purpose` needs one.
  const GitRepository& repository(std::string_view purpose = "this");
  const WorkTree& workTree();
  /// The commit of --rev, or else HEAD.
  const std::string& head();
  /// False before the first commit.
  bool hasHead();
  /// Whether tree() has this very file.
  bool has(const GitFile& file);
  /// Whether tree() is known to have a file at this path, without a look at the disk.
  bool surelyHas(const std::string& path);
  UntrackedFiles untracked() const {
    return given_.staged ? UntrackedFiles::Hidden : UntrackedFiles::FoundByName;
  }
  /// Throws InputError if a file has been asked for that the clone lacks.
  void requireWhatWasRead() const;
  /// The files that git knows of in tree(), sorted by path.
  std::vector<GitFile> listFiles();

  /// Those of the base names that no file in the history of head() has had. Empty if git cannot
  /// tell, as in a shallow clone, or if it tracks nothing under the root.
  std::set<std::string> findNeverTracked(std::set<std::string> names, const std::string& root);

  /// With --rev, shows the disk's file or folder at this path, unless the revision has one.
  void fillIn(const std::string& path);
  /// Makes a path in git's syntax, REV:PATH, readable. Returns where it lies in tree(), which is
  /// under `root` by that very name. A PATH that starts with a dot starts at `folder`. Any other
  /// path, and one that the disk has, comes back as it is.
  std::string mount(const std::string& path, const std::string& folder, const std::string& root);
  /// The commit behind each path that mount() gave.
  const std::map<std::string, std::string>& mounted() const { return mounted_; }

private:
  Overrides given_;
  SourceTree disk_;
  GitOverlay mounts_;
  GitOverlay revision_;
  std::optional<std::unique_ptr<GitRepository>> repository_;
  std::optional<WorkTree> workTree_;
  std::string head_;
  std::vector<GitFile> revisionFiles_;
  std::map<std::string, std::string> mounted_;
};

} // namespace incmap::inline project
