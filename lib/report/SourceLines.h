// SourceLines.h - Reads single lines of the project's files, to show beside findings.
#pragma once

#include "support/files/SourceTree.h"

namespace incmap::inline report {

class SourceLines {
public:
  SourceLines(const SourceTree& tree, std::string root) : tree_(tree), root_(std::move(root)) {}

  /// Empty if there is no such line.
  std::string at(const std::string& file, unsigned line);

private:
  const SourceTree& tree_;
  std::string root_;
  std::string file_;
  std::string text_;
};

} // namespace incmap::inline report
