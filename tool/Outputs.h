// Outputs.h - The files that one run writes for the user.
//
// The name of an output is easy to forget or mistype, and a checkout can put a symlink there. So no
// output replaces a source, an input or another output, and none leaves the checkout by a link.
#pragma once

#include "graph/IncludeGraph.h"
#include "support/files/SourceTree.h"

#include <atomic>
#include <deque>

namespace incmap::inline tool {

/// Empty, `-` or /dev/stdout.
bool isStandardOutput(const std::string& path);

class Outputs {
public:
  explicit Outputs(const SourceTree& disk) : disk_(disk) {}

  /// Before any work, so that a refusal is quick. `content` is such as "the patch".
  void claim(const std::string& path, const std::string& content);

  /// Thread-safe, once all is claimed.
  void noteRead(const PathStatus& file);
  /// For a graph's files, which a run that has a cache does not read.
  void noteRead(const IncludeGraph& graph, const std::string& root);

  /// Throws InputError, and writes nothing, if any claimed file turned out to be an input.
  void write(const std::string& path, std::string_view text) const;

private:
  struct Claim {
    Claim(std::string givenPath, std::string realPath, std::string givenContent, PathStatus status)
        : path(std::move(givenPath)), real(std::move(realPath)), content(std::move(givenContent)),
          old(status) {}

    std::string path;
    std::string real;
    std::string content;
    PathStatus old;
    std::atomic<bool> isInput = false;
  };

  SourceTree disk_;
  std::deque<Claim> claims_;
};

} // namespace incmap::inline tool
