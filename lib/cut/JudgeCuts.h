// JudgeCuts.h - Whether some includes can go, for every unit that they reach.
//
// The includes are removed in memory, and each unit is compared with what it was (Differences.h).
// Where one changes, its uses of what is gone (Reliances.h) suggest includes to add. If one of
// those would bring the dependency back (Objections.h), the removal is needed, and leaves the
// patch. Otherwise they join the patch. This repeats until every unit that the patch touches means
// what it did, so the patch that is offered is one that has been tried.
#pragma once

#include "cut/CutFindings.h"
#include "isolation/Policy.h"
#include "scan/Scan.h"

namespace incmap::inline cut {

struct CutRequest {
  std::vector<std::pair<FileId, unsigned>> directives; // Each a line that has an include.
  std::vector<CompileCommand> commands;                // Those that the graph was scanned from.
  QueryPolicy query;
  std::function<void(const std::string&)> say; // Told of each long step.
};

/// The graph should hold the uncompiled includes too. Writes nothing.
CutFindings judgeCuts(const CutRequest& request, const IncludeGraph& graph, const Policy& policy,
                      FileCache& files, const Workers& workers);

} // namespace incmap::inline cut
