// Cuts.h - Chooses the includes that lib/cut is to judge: those named, or those that audit
// proposes.
#pragma once

#include "cut/JudgeCuts.h"
#include "project/State.h"

namespace incmap::inline check {

/// Each place is FILE:LINE. With none, the rules propose the cuts. `say` hears of each slow step.
CutFindings checkCuts(const std::vector<std::string>& places, const ProjectSpec& project,
                      const State& state, const Services& services,
                      const std::function<void(const std::string&)>& say);

} // namespace incmap::inline check
