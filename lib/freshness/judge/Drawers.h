// Drawers.h - The graphs of today and of the past, and where links are in doubt, the least and the
// most that Doxygen may draw today.
#pragma once

#include "doxygen/model/DrawGraph.h"

#include <memory>

namespace incmap {

class Drawers {
public:
  Drawers(const IncludeLists& today, const IncludeLists& past);

  bool hasDoubts() const { return bounds_ != nullptr; }
  const GraphDrawer& least() const { return bounds_ ? bounds_->least : now; }
  const GraphDrawer& most() const { return bounds_ ? bounds_->most : now; }

  const GraphDrawer now;
  const GraphDrawer before;

private:
  struct Bounds {
    explicit Bounds(const IncludeLists& today);

    IncludeLists leastModel;
    IncludeLists mostModel;
    GraphDrawer least;
    GraphDrawer most;
  };

  std::unique_ptr<Bounds> bounds_;
};

} // namespace incmap
