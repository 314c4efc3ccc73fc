// Witness.h - What it would take to compile a chain that no given build compiles.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace incmap::inline graph {

struct Witness {
  /// Compiler flags under which the chain's first file takes the whole chain. There may be none
  /// to add. Empty if no such flags were found.
  std::optional<std::vector<std::string>> flags;
  /// Without flags: what else decides, such as `__has_include(<cuda.h>)`. It lists nothing if the
  /// chain was not examined to the end.
  std::vector<std::string> dependsOn;
};

} // namespace incmap::inline graph
