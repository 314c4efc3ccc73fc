// BaselineUpdate.h - Brings a baseline up to date with today's findings.
#pragma once

#include "check/Check.h"

namespace incmap::inline check {

enum class NewFindings : uint8_t { Accept, LeaveOpen };

struct BaselineUpdate {
  Baseline baseline;
  size_t added = 0;
  Report report; // Its `fixed` entries were dropped.
};

BaselineUpdate updateBaseline(Baseline baseline, NewFindings newFindings,
                              const CheckContext& context);

} // namespace incmap::inline check
