#include "check/baseline/BaselineMigration.h"

#include "check/baseline/Acceptance.h"

#include <fmt/format.h>

#include <algorithm>

namespace incmap::inline check {

Baseline migrated(Baseline baseline, const Report& report) {
  std::set<BaselineEntry> current;
  std::set<BaselineEntry> earlier;
  const auto migrate = [&](const BaselineEntry& then, const BaselineEntry& now) {
    if (baseline.entries.contains(then))
      earlier.insert(then);
    if (baseline.entries.contains(then) || baseline.entries.contains(now))
      current.insert(now);
  };
  if (report.docs)
    for (const Cause& cause : report.docs->causes) {
      BaselineEntry withoutDigest = baselineEntryOf(cause);
      withoutDigest.digest.clear();
      migrate(withoutDigest, baselineEntryOf(cause));
      if (cause.isLikely)
        migrate(baselineEntryOf(Cause{cause.firstSeenIn}), baselineEntryOf(cause));
    }
  for (const Violation* violation : violationsKnownTo(report))
    migrate(baselineEntryOf(*violation, {}), baselineEntryOf(*violation, report.buildFolders));
  std::erase_if(baseline.entries,
                [&](const BaselineEntry& each) { return earlier.contains(each); });
  baseline.entries.merge(current);
  return baseline;
}

Diagnostics adviseOnOldCycles(const ProjectSpec& project, const Baseline& baseline) {
  Diagnostics diagnostics;
  for (const Rule& rule : project.config.policy.rules)
    if (!rule.acyclic.empty() && !baseline.knowsDependenciesOf(rule.name) &&
        std::ranges::count(baseline.entries, rule.name, &BaselineEntry::kind) > 0)
      diagnostics.push_back(
          {Severity::Note,
           fmt::format("the cycles that it accepts for {} could hide a new one, as it does not "
                       "record their other dependencies; run incmap baseline --prune to add them",
                       rule.name),
           project.baselineInRoot()});
  return diagnostics;
}

} // namespace incmap::inline check
