// ChangePart.h - The parts of the HTML report that say what a change does.
#pragma once

#include "report/html/Cards.h"

namespace incmap::inline report {

/// "Since main (1a2b3c4d5e): 6 new findings.", with each count leading to its findings.
std::string htmlSinceBase(const ChangeFindings& change, const std::vector<FindingGroup>& groups);

/// Each line leads to its file or pair of components. The script repeats it in that view, as what
/// it speaks of may be gone today.
std::string htmlChange(const Report& report, const std::vector<FindingGroup>& groups);

} // namespace incmap::inline report
