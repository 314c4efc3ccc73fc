// Drawers.h - The graphs of today and of the past, and where links are in doubt, the least and the
// most that Doxygen may draw today.
#pragma once

#include "doxygen/Drawing.h"

#include <memory>

namespace incmap {

class Drawers {
public:
  Drawers(const Model& today, const Model& past);

  bool hasDoubts() const { return bounds_ != nullptr; }
  const Drawer& least() const { return bounds_ ? bounds_->least : now; }
  const Drawer& most() const { return bounds_ ? bounds_->most : now; }

  const Drawer now;
  const Drawer before;

private:
  struct Bounds {
    explicit Bounds(const Model& today);

    Model leastModel;
    Model mostModel;
    Drawer least;
    Drawer most;
  };

  std::unique_ptr<Bounds> bounds_;
};

} // namespace incmap
