// CompareCauses.h - Tells the docs that a change spoils from those that were out of date before it.
#pragma once

#include "change/Renames.h"
#include "freshness/DocsFindings.h"

namespace incmap::inline change {

/// Has no line, so that it outlasts edits around the cause.
using CauseKey = std::tuple<std::string, Change, std::string>;
CauseKey keyOfCause(const Cause& cause, const Renames& toToday = {});

/// Sets `since` on each cause of `after`, and drops the divergences that were there before. A cause
/// is worse if it puts more graphs or more nodes wrong, and no new cause accounts for that. Returns
/// the causes that are gone.
std::vector<Cause> compareCauses(const DocsFindings& before, DocsFindings& after,
                                 const Renames& renames);

} // namespace incmap::inline change
