// Options.h - The command line, parsed.
#pragma once

#include <string>
#include <vector>

namespace incmap {

struct Options {
  std::string command;
  std::vector<std::string> operands;

  std::string root;
  std::string config;
  std::vector<std::string> builds;
  std::vector<std::string> graphs;
  std::vector<std::string> docs;
  std::string doxyfile;
  std::string doxygen;
  std::string rev;
  std::string base;
  bool blame = false;
  std::vector<std::string> trusted;

  std::vector<std::string> addFlags;
  std::vector<std::string> removeFlags;
  std::vector<std::string> remaps;
  std::vector<std::string> queryDriver;
  bool fullPreprocessing = false;
  std::string shard;
  unsigned jobs = 0; // 0 for every core.
  std::string cacheDir;
  bool noCache = false;

  std::string format = "text";
  std::string output;
  std::vector<std::string> reports; // FORMAT=FILE
  std::string patch;
  std::string colour = "auto";
  bool all = false;
  bool stats = false;

  bool failOnDivergence = false;
  bool noBaseline = false;
  bool prune = false;
  bool force = false;
  bool components = false;
  bool reverse = false;
  bool external = false;
  unsigned depth = 0;
};

} // namespace incmap
