// Gate.h - The work of `check`, on which `audit` and `baseline` build.
#pragma once

#include "doxygen/output/HtmlFolder.h"
#include "tool/Workspace.h"

namespace incmap {

enum class DocsUse : uint8_t {
  Check,
  OnlyForViolations, // To say whether each is in the published graphs.
};

/// A report, and what it was made from.
struct Examination {
  Report report;
  IncludeGraph graph = {}; // With the uncompiled includes, if there are rules or --base is given.
  std::vector<PublishedDocs> docs = {}; // Kept only for --base and --blame.
};

/// Finds the docs and the build where none are named. Throws InputError if there is nothing to
/// check.
void findWork(Workspace& workspace, const Invocation& invocation);

/// The baseline only guides the blame for cycles; it is not applied yet.
Examination examine(Workspace& workspace, const Invocation& invocation, const Baseline& baseline,
                    DocsUse docsUse = DocsUse::Check);

/// As examine(), and then sets the findings against the merge base and the baseline.
Examination examineChange(Workspace& workspace, const Invocation& invocation, Baseline baseline,
                          DocsUse docsUse);

void addBlame(Examination& today, Workspace& workspace, const Invocation& invocation);

/// All of the above, as the options ask.
Report runGate(Workspace& workspace, const Invocation& invocation, DocsUse docsUse);

} // namespace incmap
