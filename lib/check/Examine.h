// Examine.h - The stages that checkState(), audit() and updateBaseline() are made of.
#pragma once

#include "check/Check.h"
#include "doxygen/output/HtmlFolder.h"

namespace incmap::inline check {

/// A report, and the docs that it was made from.
struct Examination {
  Report report;
  std::vector<PublishedDocs> docs = {}; // Kept only if history is read.
  IncludeGraph whole = {};              // As in StateGraph, for a change.
};

/// Returns a report that has no findings yet.
Report startReport(const ProjectSpec& project, const CheckRequest& request, DocsUse docsUse,
                   GitView& git);

/// Checks today's state. The baseline only guides the blame for cycles; it is not applied yet.
Examination examine(const CheckContext& context, const Baseline& baseline);

/// As examine(), and then sets the findings against the merge base and the baseline.
Examination examineChange(const CheckContext& context, const Baseline& baseline);

/// Names the commit behind each finding.
Report withBlame(Report report, const std::vector<PublishedDocs>& docs,
                 const CheckContext& context);

FindNeverTracked neverTrackedIn(const CheckContext& context);

} // namespace incmap::inline check
