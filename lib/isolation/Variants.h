// Variants.h - Directives that lead to different headers in different units.
//
// A shared header may say `#include TABLE`, or `#include "config.h"` with a different -I in each
// component. The graph then has one include, a variant, for each target. A search of all includes
// would lead from one component through that line into the header of another, though every unit
// of the first opens its own. So a latent chain takes only the variants that its start would get.
#pragma once

#include "graph/IncludeGraph.h"

#include <functional>
#include <map>

namespace incmap::inline isolation {

class Variants {
public:
  explicit Variants(const IncludeGraph& graph);

  bool isAnyAmong(const std::vector<IncludeId>& includes) const;
  /// The variants that no latent chain from the starts takes, sorted: those of a directive at which
  /// the starts' own units take only others. If they take none, a variant that leads to a start is
  /// taken to be theirs. A dispatcher has no others for them.
  std::vector<IncludeId> closedTo(const std::function<bool(FileId)>& isStart) const;

private:
  const IncludeGraph& graph_;
  std::map<IncludeId, std::vector<FileId>> sourcesTaking_; // Has every variant.
  std::vector<IncludeId> dispatched_;
};

} // namespace incmap::inline isolation
