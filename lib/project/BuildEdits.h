// BuildEdits.h - What a change does to the files from which a build is configured.
//
// Any file may be one, as a script can read flags from anywhere. So this takes all that git tracks
// but sources, documents and incmap's own files. The commonest edit only adds a source to a list or
// takes one out, and that bears on no other source, so it is told apart.
#pragma once

#include "project/ProjectSpec.h"

#include <set>

namespace incmap::inline project {

struct BuildEdits {
  std::vector<std::string> files; // Named as the graph names files.
  /// Whether they differ in more than comments, layout and the names of sources.
  bool changesSettings = false;
  std::set<std::string> namedFiles; // The base names of those that have come, gone or moved.
  std::set<std::string> newWords;   // Those that a file has more often than it had.
};

/// Compares the files of a commit, sorted by path, with what `git` shows.
BuildEdits findBuildEdits(const std::vector<GitFile>& before, const ProjectSpec& project,
                          GitView& git);

/// Adds the edit of one file. The texts of a file that is new or gone are empty on that side.
void addBuildEdit(const std::string& file, std::string_view before, std::string_view after,
                  BuildEdits& edits);

/// For SavedGraph::commit. It never fails, as a scan needs no git.
std::string commitOfBuild(const ProjectSpec& project, GitView& git);

} // namespace incmap::inline project
