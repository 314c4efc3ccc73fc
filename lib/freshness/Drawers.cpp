#include "freshness/Drawers.h"

#include <algorithm>

namespace incmap {
namespace {

/// The model with only its certain links, or with every link that it may have.
Model bounded(Model model, bool most) {
  for (DocFile& file : model.files) {
    std::vector<Link> links;
    for (const Link& link : file.includes) {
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

Drawers::Bounds::Bounds(const Model& today)
    : leastModel(bounded(today, false)), mostModel(bounded(today, true)), least(leastModel),
      most(mostModel) {}

Drawers::Drawers(const Model& today, const Model& past) : now(today), before(past) {
  const auto isDoubtful = [](const DocFile& file) {
    return !std::ranges::all_of(file.includes, &Link::isCertain);
  };
  if (std::ranges::any_of(today.files, isDoubtful))
    bounds_ = std::make_unique<Bounds>(today);
}

} // namespace incmap
