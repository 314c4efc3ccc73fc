#include "check/baseline/BaselineUpdate.h"

#include "check/Examine.h"
#include "check/baseline/Acceptance.h"
#include "check/baseline/BaselineMigration.h"
#include "check/baseline/Sight.h"

namespace incmap::inline check {

BaselineUpdate updateBaseline(Baseline baseline, NewFindings newFindings,
                              const CheckContext& context) {
  Report report = examine(context, baseline).report;
  baseline = migrated(std::move(baseline), report);
  const size_t before = baseline.entries.size();
  if (newFindings == NewFindings::Accept)
    acceptFindings(baseline, report);
  const size_t added = baseline.entries.size() - before;
  applyBaseline(report, baseline);
  keepUnseenEntries(report, context.project, context.services.git);
  dropFixed(baseline, report);
  return {std::move(baseline), added, std::move(report)};
}

} // namespace incmap::inline check
