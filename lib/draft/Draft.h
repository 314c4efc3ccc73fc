// Draft.h - A first .incmap.yaml, with comments, from what a project's includes suggest.
// draft/ has the stages: a Survey, its Families and Modules, and a DraftedPolicy of components and
// rules.
#pragma once

#include "support/Diagnostic.h"
#include "support/Parallel.h"
#include "support/files/SourceTree.h"

#include <string>
#include <vector>

namespace incmap::inline draft {

struct Draft {
  // Absolute. Those that are empty are sought.
  std::vector<std::string> builds;
  std::vector<std::string> docs;
  std::string doxyfile;

  std::vector<std::string> components = {};
  std::vector<std::string> findings = {}; // Sentences that say why it has its rules.
  Diagnostics unread = {};
  std::string text = {};
};

Draft draftConfig(const std::string& root, Draft given, const SourceTree& tree,
                  const Workers& workers = {});

} // namespace incmap::inline draft
