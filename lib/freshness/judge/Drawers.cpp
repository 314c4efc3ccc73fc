#include "freshness/judge/Drawers.h"

#include <algorithm>

namespace incmap::inline freshness {
namespace {

IncludeLists withCertainEntries(IncludeLists lists) {
  for (InputFile& file : lists.files)
    std::erase_if(file.includes, std::not_fn(&ListEntry::isCertain));
  return lists;
}

IncludeLists withEveryOutcome(IncludeLists lists) {
  for (InputFile& file : lists.files)
    for (const ListEntry& entry : std::exchange(file.includes, {}))
      for (const Outcome& outcome : entry.outcomes.all())
        if (outcome.isTarget())
          file.includes.push_back(
              {.outcomes = outcome.file, .spelling = entry.spelling, .isOneWay = entry.isOneWay});
  return lists;
}

} // namespace

Drawers::Drawers(const IncludeLists& today, const IncludeLists& published)
    : now(today), before(published) {
  const auto isDoubtful = [](const InputFile& file) {
    return !std::ranges::all_of(file.includes, &ListEntry::isCertain);
  };
  if (std::ranges::any_of(today.files, isDoubtful))
    bounds_ = std::make_unique<Bounds>(withCertainEntries(today), withEveryOutcome(today));
}

} // namespace incmap::inline freshness
