// Rules.h - The isolation half of check and audit.
#pragma once

#include "graph/ChainJudge.h"
#include "scan/unseen/Copies.h"
#include "tool/Workspace.h"

namespace incmap {

/// Adds to the report the violations, and all that could have hidden one.
void checkRules(Workspace& workspace, Compiled& compiled, const Baseline& baseline, Report& report);

/// Tells which latent chains are possible. It refers to all its arguments.
std::unique_ptr<ChainJudge> judgeFor(const Policy& policy, const IncludeGraph& graph,
                                     const Ownership& ownership, FileCache& files);

/// The violations that the builds would have if what could not be seen turned out badly, less those
/// in `seen`. Those that would fail come first.
std::vector<Suspicion> findSuspicions(Workspace& workspace, const IncludeGraph& graph,
                                      const Ownership& ownership, const Copies& copies,
                                      const Baseline& baseline, const IsolationFindings& seen);

} // namespace incmap
