// Rules.h - The isolation half of check and audit.
#pragma once

#include "graph/ChainJudge.h"
#include "tool/Workspace.h"

namespace incmap {

/// Adds to the report the violations, and all that could have hidden one.
void checkRules(Workspace& workspace, Compiled& compiled, const Baseline& baseline, Report& report);

/// Tells which latent chains are possible. It refers to all its arguments.
std::unique_ptr<ChainJudge> judgeFor(const Policy& policy, const IncludeGraph& graph,
                                     const Ownership& ownership, FileCache& files);
/// The same, where findBuildFolders() has been called.
std::unique_ptr<ChainJudge> judgeFor(const Policy& policy, const IncludeGraph& graph,
                                     const Ownership& ownership, FileCache& files,
                                     const std::vector<std::string>& buildFolders);

} // namespace incmap
