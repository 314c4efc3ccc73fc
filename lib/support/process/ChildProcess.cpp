#include "support/process/ChildProcess.h"

#include "support/Error.h"

#include <llvm/Support/Errno.h>

#include <fcntl.h>
#include <linux/memfd.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <utility>

namespace incmap {
namespace {

constexpr int couldNotStart = 127;
constexpr int signalled = 128;
constexpr size_t chunk = size_t{1} << 16;

std::vector<char*> pointersTo(std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words)
    pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// Unlike a pipe, it never makes either side wait for the other.
int fileInMemory(std::string_view content) {
  // glibc 2.17 has no function for this call.
  const auto file = static_cast<int>(::syscall(SYS_memfd_create, "incmap", MFD_CLOEXEC));
  if (file < 0 || ::pwrite(file, content.data(), content.size(), 0) == std::ssize(content))
    return file;
  ::close(file);
  return -1;
}

[[noreturn]] void becomeChild(char* const* words, char* const* environment,
                              const ChildOptions& options, const std::array<int, 3>& streams) {
  sigset_t none;
  sigemptyset(&none);
  ::pthread_sigmask(SIG_SETMASK, &none, nullptr);
  if (options.diesWithThread)
    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
  // Unlike a kill, these reach the programs that it starts. A lower limit stays as it is.
  for (const auto& [resource, most] : {std::pair<int, rlim_t>{RLIMIT_DATA, options.memoryBytes},
                                       {RLIMIT_CPU, options.timeoutSeconds}})
    if (rlimit limit{}; most != 0 && ::getrlimit(resource, &limit) == 0 && most < limit.rlim_cur) {
      limit.rlim_cur = most;
      ::setrlimit(resource, &limit);
    }
  if (::dup2(streams[0], STDIN_FILENO) >= 0 && ::dup2(streams[1], STDOUT_FILENO) >= 0 &&
      ::dup2(streams[2], STDERR_FILENO) >= 0 && ::chdir(options.folder.c_str()) == 0)
    ::execve(*words, words, environment);
  ::_exit(couldNotStart);
}

bool awaitOutput(int file, std::chrono::steady_clock::time_point deadline) {
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
  pollfd wanted{file, POLLIN, 0};
  return left.count() > 0 &&
         llvm::sys::RetryAfterSignal(-1, ::poll, &wanted, 1U, static_cast<int>(left.count())) > 0;
}

void release(int& file) {
  if (file >= 0)
    ::close(std::exchange(file, -1));
}

} // namespace

std::vector<std::string> ownEnvironment() {
  std::vector<std::string> variables;
  for (char** each = environ; *each != nullptr; ++each)
    variables.emplace_back(*each);
  return variables;
}

ChildProcess::ChildProcess(std::vector<std::string> arguments, ChildOptions options)
    : errors_(fileInMemory("")) {
  if (options.timeoutSeconds != 0)
    deadline_ = std::chrono::steady_clock::now() + std::chrono::seconds(options.timeoutSeconds);
  const std::vector<char*> words = pointersTo(arguments);
  const std::vector<char*> environment =
      options.environment ? pointersTo(*options.environment) : std::vector<char*>();
  // A socket, as writing to a pipe whose reader has gone would raise a signal.
  std::array in{options.input ? fileInMemory(*options.input) : -1, -1};
  std::array out{-1, -1};
  if (!options.input)
    ::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, in.data());
  if (errors_ >= 0 && in[0] >= 0 && ::pipe2(out.data(), O_CLOEXEC) == 0)
    child_ = ::fork();
  if (child_ == 0)
    becomeChild(words.data(), options.environment ? environment.data() : environ, options,
                {in[0], out[1], options.mergesErrors ? out[1] : errors_});
  const std::string problem = child_ < 0 ? llvm::sys::StrError() : "";
  release(in[0]);
  release(out[1]);
  input_ = in[1];
  output_ = out[0];
  if (child_ < 0) {
    finish();
    release(errors_);
    fail(arguments.front(), "cannot be started: {}; free some memory or processes", problem);
  }
}

ChildProcess::~ChildProcess() {
  finish();
  release(errors_);
}

bool ChildProcess::send(std::string_view text) const {
  return llvm::sys::RetryAfterSignal(-1, ::send, input_, text.data(), text.size(), MSG_NOSIGNAL) ==
         std::ssize(text);
}

bool ChildProcess::fill() {
  if (taken_ < buffer_.size())
    return true;
  if (deadline_ && !awaitOutput(output_, *deadline_)) {
    ::kill(child_, SIGKILL);
    return false;
  }
  buffer_.resize(chunk);
  const ssize_t size = llvm::sys::RetryAfterSignal(-1, ::read, output_, buffer_.data(), chunk);
  buffer_.resize(static_cast<size_t>(std::max(size, ssize_t{0})));
  taken_ = 0;
  return size > 0;
}

std::optional<std::string> ChildProcess::readLine() {
  if (!fill())
    return std::nullopt;
  std::string line;
  for (bool isEnded = false; !isEnded && fill();) {
    const size_t end = std::min(buffer_.find('\n', taken_), buffer_.size());
    line.append(buffer_, taken_, std::min(end - taken_, chunk - line.size()));
    isEnded = end < buffer_.size();
    taken_ = end + 1;
  }
  return line;
}

std::string ChildProcess::read(size_t bytes) {
  std::string text;
  if (bytes != std::string::npos)
    text.reserve(bytes);
  while (text.size() < bytes && fill()) {
    const size_t size = std::min(buffer_.size() - taken_, bytes - text.size());
    text.append(buffer_, taken_, size);
    taken_ += size;
  }
  return text;
}

int ChildProcess::finish() {
  release(input_);
  release(output_);
  if (child_ > 0)
    llvm::sys::RetryAfterSignal(-1, ::waitpid, std::exchange(child_, -1), &status_, 0);
  return WIFEXITED(status_) ? WEXITSTATUS(status_) : signalled + WTERMSIG(status_);
}

std::string ChildProcess::errors() const {
  std::string text(chunk, '\0');
  text.resize(static_cast<size_t>(std::max(::pread(errors_, text.data(), chunk, 0), ssize_t{0})));
  return text;
}

int runChild(const std::vector<std::string>& arguments, const std::string& folder,
             const std::function<void(std::string_view)>& onLine) {
  std::vector<std::string> variables = ownEnvironment();
  std::erase_if(variables, [](const std::string& each) { return each.starts_with("PWD="); });
  variables.push_back("PWD=" + folder);
  ChildProcess child(arguments, {.folder = folder,
                                 .environment = std::move(variables),
                                 .mergesErrors = true,
                                 .diesWithThread = true});
  while (const std::optional<std::string> line = child.readLine())
    onLine(*line);
  return child.finish();
}

} // namespace incmap
