#include "freshness/judge/Verdicts.h"

#include "doxygen/model/Inputs.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap {
namespace {

/// A filter cannot make a file come or go.
bool mayBeDueToFilter(const Edit& edit, const DocsContext& context) {
  if (edit.change == Change::DeletedFile || edit.change == Change::NewFile ||
      edit.change == Change::Leftover)
    return false;
  const Settings& settings = context.setup.settings;
  return matchesDoxygenPattern(settings.filteredPatterns,
                               joinPath(context.root, context.nameOfFile(edit.file)), settings);
}

Verdict verdictFor(Conclusion::Kind kind) {
  switch (kind) {
  case Conclusion::Kind::Same:
    return Verdict::Fresh;
  case Conclusion::Kind::Different:
    return Verdict::Stale;
  case Conclusion::Kind::Obsolete:
    return Verdict::Orphaned;
  case Conclusion::Kind::Lacking:
    return Verdict::Missing;
  case Conclusion::Kind::Inconclusive:
    break;
  }
  return Verdict::Unverified;
}

GraphVerdict verdictOn(const Comparison& comparison, const Conclusion& conclusion,
                       const DocsContext& context) {
  const Subject& subject = comparison.subject;
  const PublishedPage* page =
      subject.root != noId ? context.published.facts[subject.root].page : nullptr;
  return {.path = subject.path,
          .file = subject.file,
          .kind = subject.direction,
          .verdict = verdictFor(conclusion.kind),
          .evidence = comparison.evidence,
          .reason = conclusion.reason,
          .page = page != nullptr ? shortenPath(page->path, context.root) : ""};
}

} // namespace

Verdicts judge(const std::vector<Comparison>& comparisons, const MatchingReleases& matching,
               const DocsContext& context) {
  std::map<const Comparison*, Conclusion> unproven;
  std::vector<const Comparison*> differing;
  for (const Comparison& each : comparisons) {
    if (!each.conclusion.differs())
      continue;
    if (const auto other = matching.find(each.subject.path); other != matching.end())
      unproven[&each] =
          Conclusion::inconclusive(Unverifiable::OtherRelease, "", other->second.str());
    else
      differing.push_back(&each);
  }

  Verdicts verdicts{{}, attribute(differing, context)};
  const auto isFiltered = [&](const Edit& edit) { return mayBeDueToFilter(edit, context); };
  for (const Difference& each : verdicts.attribution.differences)
    if (std::ranges::all_of(each.edits, isFiltered))
      unproven[each.comparison] = Conclusion::inconclusive(Unverifiable::Filtered);
  std::erase_if(verdicts.attribution.differences,
                [&](const Difference& each) { return unproven.contains(each.comparison); });

  for (const Comparison& each : comparisons) {
    const auto doubt = unproven.find(&each);
    verdicts.graphs.push_back(
        verdictOn(each, doubt != unproven.end() ? doubt->second : each.conclusion, context));
  }
  return verdicts;
}

} // namespace incmap
