// Commands.h - One function, and one file, for each command.
#pragma once

#include "tool/Workspace.h"

namespace incmap {

ExitStatus runCheck(Invocation& invocation);
ExitStatus runAudit(Invocation& invocation);
ExitStatus runWhy(Invocation& invocation);
ExitStatus runCut(Invocation& invocation);
ExitStatus runGraph(Invocation& invocation);
ExitStatus runShow(Invocation& invocation);
ExitStatus runDiff(Invocation& invocation);
ExitStatus runScan(Invocation& invocation);
ExitStatus runInit(Invocation& invocation);
ExitStatus runBaseline(Invocation& invocation);
ExitStatus runRefresh(Invocation& invocation);

enum class DocsUse : uint8_t {
  Check,
  OnlyForViolations, // To say whether each is in the published graphs.
};

/// The work of `check`, on which `audit` and `baseline` build. The baseline only guides the blame
/// for cycles; it is not applied yet.
Report examine(Workspace& workspace, const Invocation& invocation, const Baseline& baseline,
               DocsUse docsUse = DocsUse::Check);

} // namespace incmap
