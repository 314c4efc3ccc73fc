// Run.h - The whole program as a function.
#pragma once

#include "support/files/SourceTree.h"

#include <iosfwd>
#include <string>
#include <vector>

namespace incmap::inline tool {

constexpr const char* outOfMemory =
    "out of memory; allow more, lower -j, or split the scan with --shard";

struct Streams {
  std::ostream& out;
  std::ostream& err;
  bool outIsTerminal = false;
  bool errIsTerminal = false;
  bool endsProcess = false; // Whether the process ends with the run.
};

/// `arguments` follow the program's name. Input comes from `tree`, and files are written
/// to disk. Returns the exit status.
int run(const std::vector<std::string>& arguments, const Streams& streams, const SourceTree& tree);

} // namespace incmap::inline tool
