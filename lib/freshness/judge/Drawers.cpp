#include "freshness/judge/Drawers.h"

#include <algorithm>

namespace incmap {
namespace {

/// The model with only its certain links, or with every link that it may have.
IncludeLists bounded(IncludeLists model, bool most) {
  for (InputFile& file : model.files) {
    std::vector<PredictedInclude> links;
    for (const PredictedInclude& link : file.includes) {
      if (link.isCertain() || most)
        links.push_back(link);
      for (const uint32_t other : most ? link.alternatives : std::vector<uint32_t>())
        links.insert(links.end(), {{other, link.spelling}, {noId, link.spelling}});
    }
    file.includes = std::move(links);
  }
  return model;
}

} // namespace

Drawers::Bounds::Bounds(const IncludeLists& today)
    : leastModel(bounded(today, false)), mostModel(bounded(today, true)), least(leastModel),
      most(mostModel) {}

Drawers::Drawers(const IncludeLists& today, const IncludeLists& past) : now(today), before(past) {
  const auto isDoubtful = [](const InputFile& file) {
    return !std::ranges::all_of(file.includes, &PredictedInclude::isCertain);
  };
  if (std::ranges::any_of(today.files, isDoubtful))
    bounds_ = std::make_unique<Bounds>(today);
}

} // namespace incmap
