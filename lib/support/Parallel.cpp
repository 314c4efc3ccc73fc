#include "support/Parallel.h"

#include <llvm/Support/Threading.h>

#include <atomic>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace incmap {

// Not LLVM's pool: exceptions cannot cross it, and TSan cannot see its synchronisation.
void Workers::run(std::string_view activity, size_t total,
                  const std::function<void(size_t, unsigned)>& task) const {
  std::atomic<size_t> next = 0;
  std::mutex failureLock;
  std::exception_ptr failure;
  size_t failedIndex = total;

  const auto work = [&](unsigned worker) {
    for (size_t index = next++; index < total; index = next++) {
      if (worker == 0 && progress)
        progress(activity, index, total);
      try {
        task(index, worker);
      } catch (...) {
        const std::scoped_lock lock(failureLock);
        if (index < failedIndex) {
          failedIndex = index;
          failure = std::current_exception();
        }
        next = total;
      }
    }
  };
  {
    std::vector<std::jthread> threads;
    for (unsigned worker = 1; worker < count && worker < total; ++worker) {
      try {
        threads.emplace_back(work, worker);
      } catch (const std::system_error&) {
        break; // A tight ulimit: go on with the threads we have.
      }
    }
    work(0);
  }
  if (progress)
    progress(activity, total, total);
  if (failure)
    std::rethrow_exception(failure);
}

unsigned availableCores() {
  return llvm::hardware_concurrency().compute_thread_count();
}

} // namespace incmap
