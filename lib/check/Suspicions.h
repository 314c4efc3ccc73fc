// Suspicions.h - The violations that the builds would have if what could not be seen turned out
// badly. See WorstCase.h.
#pragma once

#include "isolation/IsolationFindings.h"
#include "project/State.h"
#include "scan/unseen/WorstCase.h"

namespace incmap::inline check {

/// Refers to all that it is given.
class SuspicionFinder {
public:
  SuspicionFinder(const Policy& policy, const State& state, const IncludeGraph& graph,
                  const Ownership& ownership, const Baseline& baseline,
                  const std::vector<std::string>& buildFolders)
      : policy_(policy), state_(state), graph_(graph), ownership_(ownership), baseline_(baseline),
        buildFolders_(buildFolders) {}

  /// Does what needs no findings, so it may run while the rules are checked.
  void start(const Copies& copies);
  /// Leaves out the violations in `seen`. Those that would fail come first.
  std::vector<Suspicion> finish(const IsolationFindings& seen);

private:
  void checkWorstCase(const std::vector<Guess>& guesses);

  const Policy& policy_;
  const State& state_;
  const IncludeGraph& graph_;
  const Ownership& ownership_;
  const Baseline& baseline_;
  const std::vector<std::string>& buildFolders_;
  bool hasChecked_ = false;
  WorstCase worst_; // Without its graph.
  std::vector<Violation> violations_;
};

} // namespace incmap::inline check
