// FlagFilter.h - Keeps, of a compiler's arguments, those that can change what is included.
// Nothing that writes a file, loads code or runs a program gets through.
#pragma once

#include "graph/IncludeGraph.h"
#include "support/SourceTree.h"

namespace incmap {

struct Flags {
  /// Language standard, target and features: what decides the predefined macros.
  std::vector<std::string> dialect;
  /// Macros, include folders and forced headers.
  std::vector<std::string> preprocessor;
  std::string language; // From -x, /TC or /TP; empty if the extension decides.
  std::vector<Remark> remarks;
};

/// `arguments` follow the program's name, with response files already expanded.
Flags selectFlags(const std::vector<std::string>& arguments, bool clMode,
                  const std::string& directory, const SourceTree& tree);

/// nvcc's options are not in Clang's table: keeps those that have a twin there.
std::vector<std::string> translateNvccArguments(const std::vector<std::string>& arguments);

} // namespace incmap
