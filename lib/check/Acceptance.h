// Acceptance.h - Sets a report against the baseline: what is accepted, what is new, what is fixed.
#pragma once

#include "check/Report.h"

namespace incmap {

BaselineEntry baselineEntryOf(const Cause& cause);

/// Marks accepted findings, and lists as fixed the entries that the report looked for in vain.
/// A suspected violation becomes a diagnostic here, as it does not matter if it is accepted anyway.
void applyBaseline(Report& report, const Baseline& baseline);

/// The same for a report with a change. What the change makes new or worse is accepted only by the
/// entries that it `added`, and an entry counts as fixed only if the change fixed it.
void applyBaselineToChange(Report& report, const Baseline& baseline, const Baseline& added);

/// Rewrites the first release's keys that name a build folder or are vaguer than today's, where the
/// report has the finding.
void upgradeKeys(Baseline& baseline, const Report& report);

/// Adds every finding of the report.
void acceptFindings(Baseline& baseline, const Report& report);

/// Drops the fixed entries, and records today's wanted dependencies. Neither accepts anything.
/// The report has had applyBaseline().
void dropFixed(Baseline& baseline, const Report& report);

} // namespace incmap
