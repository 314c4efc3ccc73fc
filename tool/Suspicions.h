// Suspicions.h - The violations that the builds would have if what could not be seen turned out
// badly. See WorstCase.h.
#pragma once

#include "scan/unseen/WorstCase.h"
#include "tool/Workspace.h"

namespace incmap {

/// Refers to all that it is given.
class SuspicionFinder {
public:
  SuspicionFinder(Workspace& workspace, const IncludeGraph& graph, const Ownership& ownership,
                  const Baseline& baseline, const std::vector<std::string>& buildFolders)
      : workspace_(workspace), graph_(graph), ownership_(ownership), baseline_(baseline),
        buildFolders_(buildFolders) {}

  /// Does what needs no findings, so it may run while the rules are checked.
  void start(const Copies& copies);
  /// Leaves out the violations in `seen`. Those that would fail come first.
  std::vector<Suspicion> finish(const IsolationFindings& seen);

private:
  void checkWorstCase(const std::vector<Guess>& guesses);

  Workspace& workspace_;
  const IncludeGraph& graph_;
  const Ownership& ownership_;
  const Baseline& baseline_;
  const std::vector<std::string>& buildFolders_;
  bool hasChecked_ = false;
  WorstCase worst_; // Without its graph.
  std::vector<Violation> violations_;
};

} // namespace incmap
