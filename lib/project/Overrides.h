// Overrides.h - What the caller says about a project, over and above its configuration.
#pragma once

#include <string>
#include <vector>

namespace incmap::inline project {

/// Builds, docs and the Doxyfile replace those of the configuration, and flags add to its own.
/// Each field is an option in docs/commands.md.
struct Overrides {
  std::string root;
  std::string config;
  std::vector<std::string> builds;
  std::vector<std::string> graphs;
  std::vector<std::string> docs;
  std::string doxyfile;
  std::string rev;
  bool staged = false;
  std::vector<std::string> trusted;

  std::vector<std::string> addFlags;
  std::vector<std::string> removeFlags;
  std::vector<std::string> remaps;
  std::vector<std::string> queryDriver;
  bool noQueryDriver = false;
  bool fullPreprocessing = false;
  std::string shard;
  std::string cacheDir;
  bool noCache = false;
  bool failOnDivergence = false;

  /// Whether the project is read from a commit or from git's index, and not from the disk.
  bool readsGit() const { return staged || !rev.empty(); }
};

} // namespace incmap::inline project
