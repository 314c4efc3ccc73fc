// Parallel.h - Runs numbered tasks on several threads.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace incmap {

struct Workers {
  unsigned count = 1;
  /// Told of finished tasks, by one thread only.
  std::function<void(std::string_view activity, size_t done, size_t total)> progress = {};

  /// Calls task(index, worker) for each index below `total`, with worker below `count`. Rethrows
  /// the exception of the lowest index, so that errors do not depend on timing.
  void run(std::string_view activity, size_t total,
           const std::function<void(size_t, unsigned)>& task) const;
};

unsigned availableCores();

} // namespace incmap
