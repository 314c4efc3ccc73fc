// JudgeCuts.h - Whether some includes can go, for every unit that they reach.
//
// The includes are removed in memory (Plan.h), and all that this bears on (Agenda.h) is compared
// with what it was (Trials.h). Where something changes, includes are added or a removal is given up
// (Mender.h). This repeats until everything means what it did and the builds' own compilers agree,
// so the patch that is offered is one that has been tried.
#pragma once

#include "cut/CutFindings.h"
#include "isolation/Policy.h"
#include "scan/Scan.h"

namespace incmap::inline cut {

/// A line that has an include.
struct RequestedCut {
  FileId file;
  unsigned line = 0;
  bool isNamed = true; // As in Removal.
};

struct CutRequest {
  std::vector<RequestedCut> directives;
  std::vector<CompileCommand> commands; // Those that the graph was scanned from.
  QueryPolicy query;
  std::function<void(const std::string&)> say; // Told of each long step.
};

/// The graph should hold the uncompiled includes too, and those of outside files. Writes nothing.
CutFindings judgeCuts(const CutRequest& request, const IncludeGraph& graph, const Policy& policy,
                      FileCache& files, const Workers& workers);

} // namespace incmap::inline cut
