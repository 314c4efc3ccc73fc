// Options.h - The command line, parsed.
#pragma once

#include "project/Overrides.h"

namespace incmap::inline tool {

struct Options : Overrides {
  std::string command;
  std::vector<std::string> operands;

  std::string doxygen;
  std::string base;
  std::vector<std::string> baseGraphs;
  std::string baseConfigure;
  bool blame = false;
  unsigned jobs = 0; // 0 for every core.

  std::string format = "text";
  std::string output;
  std::vector<std::string> reports; // FORMAT=FILE
  std::string patch;
  std::string colour = "auto";
  bool all = false;
  bool stats = false;

  bool noBaseline = false;
  bool prune = false;
  bool force = false;
  bool components = false;
  std::vector<std::string> only;
  bool reduce = false;
  bool reverse = false;
  bool external = false;
  unsigned depth = 0;
  unsigned costliest = 0;
};

} // namespace incmap::inline tool
