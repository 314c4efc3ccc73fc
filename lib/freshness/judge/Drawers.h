// Drawers.h - Draws a graph as it would be today, as it was, and as it may be at the least and
// most.
//
// With entries in doubt there is no one right drawing, and trying every combination of outcomes
// would take for ever. Two drawings bound them all: one from only the certain entries, and one from
// every outcome at once.
#pragma once

#include "doxygen/model/DrawGraph.h"

#include <memory>

namespace incmap::inline freshness {

/// Refers to the lists.
class Drawers {
public:
  Drawers(const IncludeLists& today, const IncludeLists& published);

  bool hasDoubts() const { return bounds_ != nullptr; }
  const GraphDrawer& least() const { return bounds_ ? bounds_->least : now; }
  const GraphDrawer& most() const { return bounds_ ? bounds_->most : now; }

  const GraphDrawer now;
  const GraphDrawer before;

private:
  struct Bounds {
    IncludeLists certain;
    IncludeLists possible;
    GraphDrawer least{certain};
    GraphDrawer most{possible};
  };

  std::unique_ptr<Bounds> bounds_;
};

} // namespace incmap::inline freshness
