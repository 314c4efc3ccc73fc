// CostOutput.h - What `incmap cost` prints.
#pragma once

#include "check/Weighing.h"
#include "report/formats/Writers.h"

namespace incmap::inline report {

/// The two rankings, or else the files that were named.
std::string costsAsText(const Costs& costs, const WriteOptions& options);
std::string costsAsJson(const CostFindings& findings);

} // namespace incmap::inline report
