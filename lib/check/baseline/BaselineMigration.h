// BaselineMigration.h - All that incmap knows about earlier forms of the baseline.
//
// The first release wrote three things otherwise, under the same version number. Its keys named
// the build folder, it knew a likely edit only as some change in one graph, and it recorded only
// the blamed side of a cycle. Version 1 had no digests. What an old key means shows only beside
// today's findings, so the migration runs after the check.
#pragma once

#include "check/Report.h"
#include "project/ProjectSpec.h"

namespace incmap::inline check {

/// Returns the baseline with today's key for each finding that it accepts under an earlier one.
Baseline migrated(Baseline baseline, const Report& report);

/// Notes the rules whose accepted cycles cannot be migrated without the user's word.
Diagnostics adviseOnOldCycles(const ProjectSpec& project, const Baseline& baseline);

} // namespace incmap::inline check
