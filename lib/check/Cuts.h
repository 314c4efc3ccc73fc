// Cuts.h - Chooses the includes that lib/cut is to judge: those named, those that cost most,
// or those that audit proposes.
#pragma once

#include "cut/JudgeCuts.h"
#include "project/State.h"

namespace incmap::inline check {

struct CutChoice {
  std::vector<std::string> operands; // Each FILE:LINE, a file or a folder.
  size_t costliest = 0; // Only this many: of the files among the operands, or else of all.

  bool isByRules() const { return operands.empty() && costliest == 0; }
};

/// `say` hears of each slow step.
CutFindings checkCuts(const CutChoice& choice, const ProjectSpec& project, const State& state,
                      const Services& services, const std::function<void(const std::string&)>& say);

} // namespace incmap::inline check
