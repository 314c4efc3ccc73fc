// ChildProcess.h - Runs a program in a folder of its own, and talks to it while it runs.
//
// LLVM's ExecuteAndWait can neither choose the folder nor pass on output as it comes.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace incmap {

struct ChildOptions {
  std::string folder;
  std::optional<std::vector<std::string>> environment = {}; // NAME=VALUE each; empty for ours.
  /// All of its input. If this is empty, it reads what send() gives it.
  std::optional<std::string> input = "";
  bool mergesErrors = false;   // Into its output.
  bool diesWithThread = false; // That started it, however that ends.
  unsigned timeoutSeconds = 0; // After that it is killed; 0 for never.
  size_t memoryBytes = 0;      // For it and for each of its children; 0 for no limit.
};

/// Our own variables, as NAME=VALUE each.
std::vector<std::string> ownEnvironment();

/// Not thread-safe.
class ChildProcess {
public:
  /// The first argument is the program's path. Throws InputError if no process can be made.
  ChildProcess(std::vector<std::string> arguments, ChildOptions options);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  /// False if the program has gone.
  bool send(std::string_view text) const;
  /// Without the line end, and cut short if it is very long. Empty at the end of the output.
  std::optional<std::string> readLine();
  /// Fewer only at the end of the output.
  std::string read(size_t bytes = std::string::npos);

  /// Returns its exit status, or 128 plus the signal that ended it.
  int finish();
  /// The start of what it wrote to standard error.
  std::string errors() const;

private:
  bool fill();

  pid_t child_ = -1;
  int input_ = -1;
  int output_ = -1;
  int errors_ = -1;
  int status_ = 0;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  std::string buffer_;
  size_t taken_ = 0; // From the buffer.
};

/// Both of its output streams go to `onLine`. Returns as finish() does. It does not outlive us, and
/// its PWD is `folder`.
int runChild(const std::vector<std::string>& arguments, const std::string& folder,
             const std::function<void(std::string_view)>& onLine);

} // namespace incmap
