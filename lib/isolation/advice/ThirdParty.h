// ThirdParty.h - What could hide a chain to third-party headers.
//
// Such a chain may run through any header at all, so it takes more to rule one out than a chain
// within the project: the includes of files outside the root, and every header on the way.
#pragma once

#include "isolation/IsolationFindings.h"
#include "isolation/Policy.h"

namespace incmap::inline isolation {

/// The third-party components that the rules keep anything from, save by a direct include.
std::vector<std::string> thirdPartyInRules(const Policy& policy);

/// A gap if the graph lacks the includes outside the root, which `sought` could be reached through.
Diagnostics findUnrecordedIncludes(const IncludeGraph& graph,
                                   const std::vector<std::string>& sought);

/// One diagnostic for each rule and pair whose compiled files include a header that is not found.
/// It is a gap if the rule could fail.
Diagnostics findMissingOnTheWay(const IncludeGraph& graph, const Policy& policy,
                                const Ownership& ownership);

} // namespace incmap::inline isolation
