#include "support/Parallel.h"

#include <llvm/Support/Threading.h>

#include <future>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace incmap {

namespace {

/// Returns false if all threads are at work, or if a tight ulimit allows no more.
bool startThread(const Workers& workers, std::vector<std::jthread>& threads,
                 std::function<void()> work) {
  std::atomic<int>& busy = *workers.busy;
  int before = busy;
  if (before + 1 >= static_cast<int>(workers.count) ||
      !busy.compare_exchange_strong(before, before + 1))
    return false;
  try {
    threads.emplace_back([&busy, work = std::move(work)] {
      work();
      --busy;
    });
    return true;
  } catch (const std::system_error&) {
    return false; // It stays counted, so that nobody tries again and again.
  }
}

} // namespace

// Not LLVM's pool: exceptions cannot cross it, and TSan cannot see its synchronisation.
void Workers::run(std::string_view activity, size_t total,
                  const std::function<void(size_t, unsigned)>& task) const {
  std::atomic<size_t> next = 0;
  std::mutex failureLock;
  std::exception_ptr failure;
  size_t failedIndex = total;

  std::vector<std::jthread> threads;
  const std::function<void(unsigned)> work = [&](unsigned worker) {
    for (size_t index = next++; index < total; index = next++) {
      try {
        while (worker == 0 && threads.size() + 1 < std::min<size_t>(count, total - index))
          if (const auto helper = static_cast<unsigned>(threads.size() + 1);
              !startThread(*this, threads, [&work, helper] { work(helper); }))
            break;
        if (worker == 0 && progress)
          progress(activity, index, total);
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
  work(0);
  threads.clear();
  if (progress)
    progress(activity, total, total);
  if (failure)
    std::rethrow_exception(failure);
}

void Workers::runBoth(const std::function<void()>& main,
                      const std::function<void(const Workers&)>& aside) const {
  std::atomic<bool> hasFailed = false;
  std::atomic<bool> hasFinished = false;
  const Workers quiet{count,
                      [&](std::string_view activity, size_t done, size_t total) {
                        if (hasFailed)
                          throw std::runtime_error("the work is no longer needed");
                        if (hasFinished && progress)
                          progress(activity, done, total);
                      },
                      busy};
  std::packaged_task<void()> task([&] { aside(quiet); });
  std::vector<std::jthread> threads;
  const bool hasStarted = startThread(*this, threads, [&] { task(); });
  try {
    main();
  } catch (...) {
    hasFailed = true;
    throw;
  }
  hasFinished = true;
  if (!hasStarted)
    task();
  --*busy; // This thread only waits.
  threads.clear();
  ++*busy;
  task.get_future().get();
}

unsigned availableCores() {
  return llvm::hardware_concurrency().compute_thread_count();
}

} // namespace incmap
