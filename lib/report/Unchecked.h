// Unchecked.h - What a run left out, for every format to carry.
//
// A gate that finds nothing has shown only that what it looked at is clean. Some of what it did not
// look at is by design, such as ignored files, and some is a gap that gives status 3. This is the
// one list of both.
#pragma once

#include "check/Report.h"

namespace incmap::inline report {

/// What is left out by design comes first, then the gaps.
std::vector<Omission> omissionsOf(const Report& report);

/// "left out 12 files in no component (tools), 3 not compiled and 40 ignored". Empty if none is.
std::string describeCoverage(const Report& report);

/// The omissions that describeCoverage() counts.
std::vector<Omission> coverageOf(const Report& report);

} // namespace incmap::inline report
