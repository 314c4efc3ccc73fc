// Acceptance.h - Sets a report against the baseline: what is accepted, what is new, what is fixed.
#pragma once

#include "check/Report.h"

namespace incmap::inline check {

BaselineEntry baselineEntryOf(const Cause& cause);

/// Marks accepted findings, and lists as fixed the entries that the report looked for in vain.
/// A suspected violation becomes a diagnostic here, as it does not matter if it is accepted anyway.
void applyBaseline(Report& report, const Baseline& stored);

/// The same for a report with a change. What the change makes new or worse is accepted only by the
/// entries that it `added`, and an entry counts as fixed only if the change fixed it.
void applyBaselineToChange(Report& report, const Baseline& baseline, const Baseline& added);

/// Every violation that the check came upon, whether or not it reports it.
std::vector<const Violation*> violationsKnownTo(const Report& report);

/// Adds every finding of the report.
void acceptFindings(Baseline& baseline, const Report& report);

/// Drops the fixed entries, and records today's wanted dependencies. Neither accepts anything.
/// The report has had applyBaseline().
void dropFixed(Baseline& baseline, const Report& report);

} // namespace incmap::inline check
