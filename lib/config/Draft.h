// Draft.h - A first .incmap.yaml, with comments, from what a project's folders suggest.
#pragma once

#include "support/SourceTree.h"

#include <string>
#include <vector>

namespace incmap {

struct Draft {
  // Absolute. Those that are empty are sought.
  std::vector<std::string> builds;
  std::vector<std::string> docs;
  std::string doxyfile;

  std::vector<std::string> components = {};
  std::string text = {};
};

Draft draftConfig(const std::string& root, Draft given, const SourceTree& tree);

} // namespace incmap
