// Summary.h - A report in one line.
#pragma once

#include "check/Report.h"

namespace incmap::inline report {

/// The counts, then what was checked against what.
std::string summaryOf(const Report& report);
/// Its end, which says what was checked.
std::string summaryOfBasis(const Report& report);

} // namespace incmap::inline report
