#include "support/files/ScratchFolder.h"

#include "support/Error.h"
#include "support/Path.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>

#include <fcntl.h>
#include <semaphore.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <set>
#include <thread>
#include <vector>

namespace incmap {
namespace {

constexpr std::string_view randomPart = "XXXXXX";
constexpr mode_t disposableMode = S_ISVTX | S_IRWXU;

int openWithoutFollowing(const std::string& folder) {
  return ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/// Read-only folders go too. Whatever cannot be removed stays for a later run.
void removeWholeFolder(const std::filesystem::path& folder) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  fs::permissions(folder, fs::perms::owner_all, fs::perm_options::add, ignored);
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error))
    if (!at->is_symlink(ignored) && at->is_directory(ignored))
      removeWholeFolder(at->path());
    else
      fs::remove(at->path(), ignored);
  fs::remove(folder, ignored);
}

/// Found at the start, before LLVM's handlers hide that nohup or a shell has one ignored.
const std::vector<int> heededInterrupts = [] {
  std::vector<int> heeded;
  for (const int number : {SIGINT, SIGTERM, SIGHUP})
    if (struct sigaction now = {};
        ::sigaction(number, nullptr, &now) == 0 && now.sa_handler != SIG_IGN)
      heeded.push_back(number);
  return heeded;
}();

/// A handler may do next to nothing, so it wakes a thread, which removes the folders.
class LiveFolders {
public:
  static LiveFolders& get() {
    static auto* const live = new LiveFolders; // Its thread outlasts main().
    return *live;
  }

  std::mutex lock;
  std::set<std::string> paths;

private:
  LiveFolders() {
    ::sem_init(&wakeUp, 0, 0);
    std::thread([this] { awaitInterrupt(); }).detach();
    struct sigaction action = {};
    action.sa_flags = SA_RESTART;
    action.sa_handler = [](int number) {
      received = number;
      ::sem_post(&wakeUp);
    };
    for (const int number : heededInterrupts)
      ::sigaction(number, &action, nullptr);
  }

  void awaitInterrupt() {
    llvm::sys::RetryAfterSignal(-1, ::sem_wait, &wakeUp);
    const std::scoped_lock untilTheEnd(lock);
    constexpr unsigned attempts = 10; // A child may still be writing.
    for (const std::string& path : paths)
      for (unsigned count = 0; count < attempts && ::access(path.c_str(), F_OK) == 0; ++count)
        removeWholeFolder(path);
    llvm::sys::RunInterruptHandlers();
    std::signal(received, SIG_DFL);
    std::raise(received);
    constexpr int signalBase = 128;
    ::_exit(signalBase + received); // The first process of a container survives the signal.
  }

  static inline sem_t wakeUp;
  static inline std::atomic<int> received;
};

} // namespace

ScratchFolder::ScratchFolder() : ScratchFolder(joinPath(temporaryFolder(), "incmap-")) {}

ScratchFolder::ScratchFolder(const std::string& prefix) {
  clearDisposable(prefix);
  const auto deferred = deferInterrupts();
  path_ = makePrivateFolder(prefix);
  LiveFolders::get().paths.insert(path_);
  lock_ = openWithoutFollowing(path_);
  if (::flock(lock_, LOCK_EX) == 0) // Else another run would take it for a dead one's.
    markDisposable(path_);
}

ScratchFolder::~ScratchFolder() {
  const auto deferred = deferInterrupts();
  removeWholeFolder(path_);
  LiveFolders::get().paths.erase(path_);
  ::close(lock_);
}

std::unique_lock<std::mutex> ScratchFolder::deferInterrupts() {
  return std::unique_lock(LiveFolders::get().lock);
}

std::string temporaryFolder() {
  llvm::SmallString<128> folder;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, folder);
  return std::filesystem::absolute(folder.empty() ? "/tmp" : folder.c_str());
}

std::string makePrivateFolder(const std::string& prefix) {
  std::string path = prefix + std::string(randomPart);
  if (::mkdtemp(path.data()) == nullptr)
    fail(std::string(parentOf(prefix)),
         "cannot make a temporary folder here: {}; make it writable, or set TMPDIR to another",
         llvm::sys::StrError());
  return path;
}

void markDisposable(const std::string& folder) {
  namespace fs = std::filesystem;
  std::error_code ignored; // Without the mark it is only never cleared.
  fs::permissions(folder, fs::perms::sticky_bit, fs::perm_options::add, ignored);
}

void clearDisposable(const std::string& prefix) {
  std::error_code error;
  for (std::filesystem::directory_iterator at(parentOf(prefix), error), end; !error && at != end;
       at.increment(error)) {
    const std::string_view name = nameOf(at->path().native());
    if (!name.starts_with(nameOf(prefix)) ||
        name.size() != nameOf(prefix).size() + randomPart.size())
      continue;
    const int folder = openWithoutFollowing(at->path());
    if (struct stat status = {}; ::fstat(folder, &status) == 0 && status.st_uid == ::geteuid() &&
                                 (status.st_mode & (S_ISVTX | ACCESSPERMS)) == disposableMode &&
                                 ::flock(folder, LOCK_EX | LOCK_NB) == 0)
      removeWholeFolder(at->path());
    ::close(folder);
  }
}

} // namespace incmap
