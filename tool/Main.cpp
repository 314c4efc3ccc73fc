#include "tool/Run.h"

#include <llvm/Support/ErrorHandling.h>

#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <iostream>
#include <malloc.h>
#include <unistd.h>

namespace {

[[noreturn]] void giveUp(const char* cause) {
  std::cerr << "incmap: error: " << cause << '\n';
  _exit(2);
}

void prepareProcess() {
  // The next file that we open would otherwise take the place of a closed stream, and get its text.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", O_RDONLY);
  // The archive has conda-forge's Clang, which would take this for the sysroot of every compiler.
  unsetenv("CONDA_BUILD_SYSROOT"); // NOLINT(concurrency-mt-unsafe)
  // LLVM would abort.
  llvm::install_bad_alloc_error_handler(
      [](void*, const char*, bool) { giveUp(incmap::outOfMemory); });
  llvm::install_fatal_error_handler([](void*, const char* reason, bool) { giveUp(reason); });
  // Past a file size limit, or with no reader left, a write should fail like one to a full disk.
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGXFSZ);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
#ifdef M_MMAP_THRESHOLD
  // Reading thousands of SVGs would otherwise map, fault in and unmap each one's buffer.
  mallopt(M_MMAP_THRESHOLD, 16 << 20); // NOLINT(concurrency-mt-unsafe)
  mallopt(M_TRIM_THRESHOLD, 32 << 20); // NOLINT(concurrency-mt-unsafe)
  // Else a thread's heap grows by a system call for each page, and freeing is done twice over.
  mallopt(M_TOP_PAD, 4 << 20); // NOLINT(concurrency-mt-unsafe)
  mallopt(M_MXFAST, 0);        // NOLINT(concurrency-mt-unsafe)
#endif
}

} // namespace

int main(int argc, char** argv) {
  prepareProcess();
  try {
    return incmap::run({argv + 1, argv + argc},
                       {std::cout, std::cerr, isatty(STDOUT_FILENO) != 0,
                        isatty(STDERR_FILENO) != 0, /*endsProcess=*/true},
                       incmap::SourceTree::onDisk());
  } catch (const std::exception& error) {
    giveUp(error.what());
  }
}
