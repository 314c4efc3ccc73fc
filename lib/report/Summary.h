// Summary.h - A report in one line.
#pragma once

#include "check/Report.h"

namespace incmap {

/// The counts, then what was checked against what.
std::string summaryOf(const Report& report);

} // namespace incmap
