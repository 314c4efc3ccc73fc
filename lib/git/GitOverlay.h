// GitOverlay.h - Files from git, laid over the disk.
//
// Compile commands name files by absolute paths, some tracked and some not: sources, generated
// headers, the system's own. So a revision is read in place. Its files appear where a checkout
// would put them, and whatever it does not speak of shows through from the disk. Nothing is
// written.
#pragma once

#include "git/GitRepository.h"

namespace incmap::inline git {

/// Paths are absolute and hold no symlinks. Make every change before the tree is read by threads.
class GitOverlay {
public:
  explicit GitOverlay(const SourceTree& disk);

  /// It follows later changes, and keeps the overlay alive.
  const SourceTree& tree() const { return tree_; }

  /// Throws InputError if a file has been asked for that the clone lacks.
  void requireWhatWasRead() const;

  /// Makes its folders too. A submodule is a folder.
  void add(const GitFile& file);
  void addSymlink(const std::string& path, const std::string& target);
  void hide(const std::string& path);
  /// Leaves a file of the disk out of its folder's listing. It is still found by name.
  void unlist(const std::string& path);
  /// From now on the folder holds only what was added below it.
  void hideDiskBelow(const std::string& folder);
  /// Undoes all changes at and below a path that the disk has.
  void reveal(const std::string& path);
  /// Adds a file or a folder that is in no listing, and needs no folders above it.
  void mount(const std::string& path, const std::vector<GitFile>& files);

private:
  class Files;
  GitOverlay(const SourceTree& disk, Files* files);

  Files* files_; // Owned by the tree.
  SourceTree tree_;
};

} // namespace incmap::inline git
