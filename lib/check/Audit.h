// Audit.h - Checks the rules alone: on the builds, or else on the sources and the published graphs.
#pragma once

#include "check/Check.h"

namespace incmap::inline check {

/// The project is one from loadProject().
Report audit(ProjectSpec project, const CheckRequest& request, const Services& services);

} // namespace incmap::inline check
