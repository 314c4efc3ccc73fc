#include "support/ChildProcess.h"

#include "support/Error.h"

#include <llvm/Support/Errno.h>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace incmap {
namespace {

constexpr int couldNotStart = 127;
constexpr int signalled = 128;

[[noreturn]] void becomeChild(const std::vector<char*>& words, const std::string& folder,
                              int output) {
  ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  const int nothing = ::open("/dev/null", O_RDONLY | O_CLOEXEC);
  if (::dup2(nothing, STDIN_FILENO) >= 0 && ::dup2(output, STDOUT_FILENO) >= 0 &&
      ::dup2(output, STDERR_FILENO) >= 0 && ::chdir(folder.c_str()) == 0)
    ::execv(words.front(), words.data());
  ::_exit(couldNotStart);
}

void readLines(int input, const std::function<void(std::string_view)>& onLine) {
  std::array<char, size_t{1} << 16> buffer{};
  std::string line;
  for (;;) {
    const ssize_t size =
        llvm::sys::RetryAfterSignal(-1, ::read, input, buffer.data(), buffer.size());
    if (size <= 0)
      break;
    for (const char c : std::string_view(buffer.data(), static_cast<size_t>(size))) {
      if (c == '\n')
        onLine(std::exchange(line, {}));
      else if (line.size() < buffer.size())
        line += c;
    }
  }
  if (!line.empty())
    onLine(line);
}

} // namespace

int runChild(const std::vector<std::string>& arguments, const std::string& folder,
             const std::function<void(std::string_view)>& onLine) {
  std::vector<std::string> copies = arguments;
  std::vector<char*> words;
  words.reserve(copies.size() + 1);
  for (std::string& argument : copies)
    words.push_back(argument.data());
  words.push_back(nullptr);

  std::array<int, 2> pipe{};
  const pid_t child = ::pipe2(pipe.data(), O_CLOEXEC) == 0 ? ::fork() : -1;
  if (child < 0)
    fail(arguments.front(), "cannot be started: {}; free some memory or processes",
         llvm::sys::StrError());
  if (child == 0)
    becomeChild(words, folder, pipe[1]);
  ::close(pipe[1]);
  readLines(pipe[0], onLine);
  ::close(pipe[0]);
  int status = 0;
  llvm::sys::RetryAfterSignal(-1, ::waitpid, child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : signalled + WTERMSIG(status);
}

} // namespace incmap
