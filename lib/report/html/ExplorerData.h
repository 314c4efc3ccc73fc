// ExplorerData.h - The JSON from which the HTML report's script builds its views.
//
// It is no interface: only assets/data.js reads it, and that file names the columns. Each table is
// a list of rows, and each text is an index into "texts", as most paths occur many times.
#pragma once

#include "report/html/Cards.h"
#include "report/html/Scope.h"

namespace incmap::inline report {

/// Safe within a script element.
std::string explorerData(const Report& report, const std::vector<FindingGroup>& groups,
                         const std::vector<NamedList>& lists);

} // namespace incmap::inline report
