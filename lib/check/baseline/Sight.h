// Sight.h - Which entries of the baseline a run could have found.
//
// An entry that the run did not find is not fixed for that. The checkout may lack a submodule, or
// the run may have had only some of the builds or of the docs. To drop it would fail the next run.
#pragma once

#include "check/Report.h"
#include "project/ProjectSpec.h"

namespace incmap::inline check {

/// Takes out of `report.fixed` what the run could not have found, and sets `report.isPartial`.
void keepUnseenEntries(Report& report, const ProjectSpec& project, GitView& git);

} // namespace incmap::inline check
