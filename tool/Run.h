// Run.h - The whole program as a function.
#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace incmap {

constexpr const char* outOfMemory =
    "out of memory; allow more, lower -j, or split the scan with --shard";

struct Streams {
  std::ostream& out;
  std::ostream& err;
  bool outIsTerminal = false;
  bool errIsTerminal = false;
};

/// `arguments` follow the program's name. Returns the exit status.
int run(const std::vector<std::string>& arguments, const Streams& streams);

} // namespace incmap
