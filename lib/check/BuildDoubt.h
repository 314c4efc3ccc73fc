// BuildDoubt.h - What a change may have done to violations by way of the build.
//
// A base that borrows today's commands and generated files has every violation that those turn on.
// Such a violation looks old, whether it is or not.
#pragma once

#include "check/Report.h"
#include "project/PastState.h"

namespace incmap::inline check {

/// A gap, if a violation that looks old and that no baseline accepts may be the change's doing.
/// The report has had its baseline applied.
Diagnostics doubtBorrowedBuild(const Report& report, const PastState& base,
                               const ProjectSpec& project);

/// No graph has the latent includes that the base had in its generated files. So such an include is
/// new if a build file has gained its name, and otherwise old.
void reviewGenerated(std::vector<Violation>& violations, const IncludeGraph& graph,
                     const PastState& base);

/// A gap in place of each violation that looks new only because the base's file cannot be read.
Diagnostics doubtFiltered(std::vector<Violation>& violations, const PastState& base);

/// A gap if the change may have removed a link, and so made a violation of a `links` rule that
/// looks old. CMake writes the links, so the base has only today's.
Diagnostics doubtLinks(const Report& report, const PastState& base, const ProjectSpec& project);

} // namespace incmap::inline check
