#include "cut/parse/Shelter.h"

#include "support/Limits.h"

#include <clang/Basic/Stack.h>
#include <fmt/format.h>
#include <llvm/Support/CrashRecoveryContext.h>

#include <csignal>
#include <mutex>
#include <pthread.h>
#include <system_error>
#include <vector>

namespace incmap::inline cut {
namespace {

constexpr size_t guardBytes = limits::mebibyte; // Below the stack. No frame can leap it.

struct ShelteredJob {
  llvm::function_ref<void()> work;
  std::optional<std::string> failure = {};
};

thread_local uintptr_t faultAddress = 0;
void (*recoverFromCrash)(int) = nullptr;

/// LLVM's own handler would run on the stack that has just overflowed.
void handleFaultsOnSpareStack() {
  llvm::CrashRecoveryContext::Enable();
  struct sigaction action{};
  sigaction(SIGSEGV, nullptr, &action);
  recoverFromCrash = action.sa_handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;
  action.sa_sigaction = [](int signal, siginfo_t* fault, void* /*context*/) {
    faultAddress = reinterpret_cast<uintptr_t>(fault->si_addr);
    recoverFromCrash(signal);
  };
  sigaction(SIGSEGV, &action, nullptr);
}

/// Near the depth of stack that it expects, Clang moves to a new thread, which would have a small
/// stack and no spare. So the work starts below that depth.
[[gnu::noinline]] bool runBelowClangsDepth(llvm::function_ref<void()> work) {
  [[maybe_unused]] void* volatile skipped = __builtin_alloca(clang::DesiredStackSize + guardBytes);
  return llvm::CrashRecoveryContext().RunSafely(work);
}

void* runJob(void* argument) {
  ShelteredJob& job = *static_cast<ShelteredJob*>(argument);
  std::vector<char> spare(limits::mebibyte / 8);
  const stack_t ours{.ss_sp = spare.data(), .ss_flags = 0, .ss_size = spare.size()};
  stack_t before{};
  sigaltstack(&ours, &before);
  clang::noteBottomOfStack();
  if (!runBelowClangsDepth(job.work)) {
    const uintptr_t depth = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - faultAddress;
    const bool hasOverflowed = depth > limits::parseStackBytes - guardBytes &&
                               depth < limits::parseStackBytes + (2 * guardBytes);
    job.failure =
        hasOverflowed
            ? fmt::format("its code nests deeper than the limit of {} MiB of stack allows; "
                          "split the longest chain of statements or operators",
                          limits::parseStackBytes / limits::mebibyte)
            : "Clang crashed on it";
  }
  sigaltstack(&before, nullptr);
  return nullptr;
}

} // namespace

// Not LLVM's thread, which ends the process if it cannot start.
std::optional<std::string> runSheltered(llvm::function_ref<void()> work) {
  static std::once_flag once;
  std::call_once(once, handleFaultsOnSpareStack);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, limits::parseStackBytes);
  pthread_attr_setguardsize(&attributes, guardBytes);
  ShelteredJob job{work};
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, runJob, &job);
  pthread_attr_destroy(&attributes);
  if (error != 0)
    return fmt::format("no thread with {} MiB of stack could start ({}); lower --jobs, or raise "
                       "ulimit -v",
                       limits::parseStackBytes / limits::mebibyte,
                       std::generic_category().message(error));
  pthread_join(thread, nullptr);
  return job.failure;
}

} // namespace incmap::inline cut
