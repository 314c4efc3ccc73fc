// Parallel.h - Runs numbered tasks on several threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>

namespace incmap {

struct Workers {
  unsigned count = 1;
  /// Told of finished tasks, by one thread only.
  std::function<void(std::string_view activity, size_t done, size_t total)> progress = {};
  /// How many threads are at work besides the first. Copies share it.
  std::shared_ptr<std::atomic<int>> busy = std::make_shared<std::atomic<int>>(0);

  /// Calls task(index, worker) for each index below `total`, with worker below `count`. Rethrows
  /// the exception of the lowest index, so that errors do not depend on timing.
  void run(std::string_view activity, size_t total,
           const std::function<void(size_t, unsigned)>& task) const;

  /// Runs both at the same time if there are two threads, and else `main` first. The two share the
  /// threads, so whichever finishes leaves its own to the other. `aside` must use the workers that
  /// it is given, which show progress only after `main`, and give up if that throws.
  void runBoth(const std::function<void()>& main,
               const std::function<void(const Workers&)>& aside) const;
};

unsigned availableCores();

} // namespace incmap
