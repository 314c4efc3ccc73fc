// Commands.h - One function, and one file, for each command.
#pragma once

#include "tool/Invocation.h"

namespace incmap::inline tool {

ExitStatus runCheck(Invocation& invocation);
ExitStatus runAudit(Invocation& invocation);
ExitStatus runWhy(Invocation& invocation);
ExitStatus runCost(Invocation& invocation);
ExitStatus runCut(Invocation& invocation);
ExitStatus runGraph(Invocation& invocation);
ExitStatus runShow(Invocation& invocation);
ExitStatus runDiff(Invocation& invocation);
ExitStatus runScan(Invocation& invocation);
ExitStatus runInit(Invocation& invocation);
ExitStatus runBaseline(Invocation& invocation);
ExitStatus runRefresh(Invocation& invocation);

} // namespace incmap::inline tool
