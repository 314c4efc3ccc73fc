#include "freshness/judge/Verdicts.h"

#include "freshness/judge/Proof.h"
#include "support/Path.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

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

std::string remedyForDoubts(const DocsContext& context) {
  if (!context.setup.hasDoxyfile())
    return "name the Doxyfile with --doxyfile";
  if (context.setup.settings.macrosUnknown)
    return "name the generated Doxyfile with --doxyfile";
  if (const auto& absent = context.today.absentHeaders; !absent.empty())
    return fmt::format("first build the headers that are absent, such as {}",
                       shortenPath(absent.begin()->first, context.root));
  if (!context.setup.knowsInputs())
    return "name the Doxyfile that lists the inputs with --doxyfile";
  return "settle it with --doxygen";
}

GraphVerdict verdictOn(const Comparison& comparison, const Conclusion& conclusion,
                       const DocsContext& context) {
  const Subject& subject = comparison.subject;
  const PublishedPage* page =
      subject.root != noId ? context.published.facts[subject.root].page : nullptr;
  std::string reason = conclusion.reason;
  if (conclusion.why == Unverifiable::UnknownInclude ||
      conclusion.why == Unverifiable::MayBeMissing)
    reason += "; " + remedyForDoubts(context);
  return {.path = subject.path,
          .file = subject.file,
          .kind = subject.direction,
          .verdict = verdictFor(conclusion.kind),
          .evidence = comparison.evidence,
          .reason = std::move(reason),
          .page = page != nullptr ? shortenPath(page->path, context.root) : "",
          .isPage = subject.isPage,
          .lacksInput = conclusion.why == Unverifiable::Absent ||
                        conclusion.why == Unverifiable::AbsentTagFile};
}

/// Any verdict might have been another with the evidence of these pages and listings.
void addUnread(std::vector<GraphVerdict>& graphs, const DocsContext& context) {
  std::map<std::string, std::string> unread = context.listings.unread();
  unread.insert(context.docs.unread.begin(), context.docs.unread.end());
  for (const auto& [path, reason] : unread) {
    Comparison page{subjectAt(path, noId, Direction::Includes, context),
                    Conclusion::inconclusive(Unverifiable::Damaged, "", reason)};
    page.subject.file =
        context.nameForTitle(decodePageName(withoutSourceSuffix(stemOf(path))).name);
    page.subject.isPage = true;
    if (std::ranges::count(graphs, page.subject.path, &GraphVerdict::path) == 0)
      graphs.push_back(verdictOn(page, page.conclusion, context));
  }
}

} // namespace

Verdicts judge(const std::vector<Comparison>& comparisons, const MatchingReleases& matching,
               const DocsContext& context, const FindNeverTracked& findNeverTracked) {
  std::map<const Comparison*, Conclusion> unproven;
  std::vector<const Comparison*> differing;
  for (const Comparison& each : comparisons) {
    if (!each.conclusion.differs())
      continue;
    if (const auto other = matching.find(each.subject.path);
        other != matching.end() && !each.isConfirmed)
      unproven[&each] =
          Conclusion::inconclusive(Unverifiable::OtherRelease, "", other->second.str());
    else
      differing.push_back(&each);
  }

  Verdicts verdicts{{}, attribute(differing, context)};
  const Proof proof(context, findNeverTracked);
  for (Difference& each : verdicts.attribution.differences) {
    std::optional<Conclusion> doubt;
    std::erase_if(each.edits, [&](const Edit& edit) {
      const std::optional<Conclusion> found = proof.doubtAbout(edit, *each.comparison);
      doubt = doubt ? doubt : found;
      return found.has_value();
    });
    if (each.edits.empty() && doubt)
      unproven[each.comparison] = *doubt;
  }
  std::erase_if(verdicts.attribution.differences,
                [&](const Difference& each) { return unproven.contains(each.comparison); });

  for (const Comparison& each : comparisons) {
    const auto doubt = unproven.find(&each);
    verdicts.graphs.push_back(
        verdictOn(each, doubt != unproven.end() ? doubt->second : each.conclusion, context));
  }
  addUnread(verdicts.graphs, context);
  return verdicts;
}

} // namespace incmap::inline freshness
