#include "freshness/refresh/Install.h"

#include "support/Error.h"
#include "support/Path.h"
#include "support/files/ScratchFolder.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/xxhash.h>

#include <fcntl.h>
#include <linux/fs.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdio>
#include <filesystem>
#include <map>
#include <set>

namespace incmap::inline freshness {
namespace {

namespace fs = std::filesystem;

bool isRealFolder(const fs::path& path) {
  return fs::is_directory(fs::symlink_status(path));
}

bool isOwnedByUser(const std::string& path) {
  struct stat status = {};
  return ::lstat(path.c_str(), &status) == 0 && status.st_uid == ::geteuid();
}

/// Makes the user's read-only folders writable for a while.
class OpenedFolders {
public:
  OpenedFolders() = default;
  OpenedFolders(const OpenedFolders&) = delete;
  OpenedFolders& operator=(const OpenedFolders&) = delete;
  ~OpenedFolders() {
    std::error_code gone;
    for (const auto& [folder, permissions] : before_)
      fs::permissions(folder, permissions, gone);
  }

  void open(const std::string& folder) {
    if (::access(folder.c_str(), W_OK) == 0)
      return;
    const std::string cause = llvm::sys::StrError();
    const fs::perms permissions = fs::status(folder).permissions();
    if (::chmod(folder.c_str(), static_cast<mode_t>(permissions) | S_IWUSR) != 0)
      fail(folder, "cannot be written: {}, so the docs are unchanged; run refresh as its owner",
           cause);
    before_.emplace(folder, permissions);
  }

private:
  std::map<std::string, fs::perms> before_;
};

/// The folders between the html folder and these paths, each before those in it.
std::set<std::string> foldersAbove(std::initializer_list<const std::vector<std::string>*> lists) {
  std::set<std::string> folders;
  for (const std::vector<std::string>* paths : lists)
    for (const std::string& path : *paths)
      for (std::string_view folder = parentOf(path); !folder.empty(); folder = parentOf(folder))
        folders.emplace(folder);
  return folders;
}

/// The cache, and then the temporary files, without any that the site would publish.
std::vector<std::string> savingPrefixes(const std::string& folder, const std::string& cacheFolder) {
  std::vector<std::string> prefixes;
  for (const std::string& place : {cacheFolder, temporaryFolder()})
    if (std::error_code error;
        !place.empty() && !isUnder(fs::weakly_canonical(place, error).native(), folder) && !error)
      prefixes.push_back(
          joinPath(place, fmt::format("incmap-removed-{:016x}-", llvm::xxHash64(folder))));
  return prefixes;
}

std::string saveWhatGoes(const RefreshPlan& plan, const std::string& folder,
                         const std::vector<std::string>& prefixes) {
  if (plan.removed.empty() && plan.replaced.empty())
    return "";
  const auto usable = std::ranges::find_if(prefixes, [](const std::string& prefix) {
    const fs::path place = parentOf(prefix);
    std::error_code ignored;
    fs::create_directories(place, ignored);
    return ::access(place.c_str(), W_OK | X_OK) == 0 && fs::is_directory(place, ignored);
  });
  if (usable == prefixes.end())
    fail(folder, "is unchanged, because there is no place to save the files that would go; name a "
                 "folder outside it with --cache-dir");
  std::string saved = makePrivateFolder(*usable);
  try {
    for (const std::string& path : llvm::concat<const std::string>(plan.removed, plan.replaced)) {
      fs::create_directories(parentOf(joinPath(saved, path)));
      fs::copy(joinPath(folder, path), joinPath(saved, path),
               fs::copy_options::recursive | fs::copy_options::copy_symlinks);
    }
  } catch (const fs::filesystem_error& error) {
    std::error_code ignored;
    fs::remove_all(saved, ignored);
    fail(error.path1().string(),
         "cannot be saved in {}: {}, so the docs are unchanged; check its permissions, or name "
         "another folder with --cache-dir",
         parentOf(*usable), error.code().message());
  }
  return saved;
}

/// Gives a file, or all in a folder, a second name. A folder is made anew, so it must be ours.
bool linkInto(const fs::path& from, const fs::path& to) {
  std::error_code error;
  if (!isRealFolder(from)) {
    fs::create_hard_link(from, to, error);
    return !error;
  }
  if (!isOwnedByUser(from) || !fs::create_directory(to, error))
    return false;
  for (const fs::directory_entry& entry : fs::directory_iterator(from, error))
    if (!linkInto(entry.path(), to / entry.path().filename()))
      return false;
  fs::permissions(to, fs::status(from).permissions());
  return !error;
}

bool swapFolders(const RefreshPlan& plan, const std::string& drawn, const std::string& folder) {
  std::set<std::string> shared = foldersAbove({&plan.removed, &plan.kept});
  shared.emplace();
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(drawn))
    if (entry.is_directory())
      shared.insert(shortenPath(entry.path().native(), drawn));
  std::erase_if(shared, [&](const auto& below) { return !isRealFolder(joinPath(folder, below)); });
  if (!std::ranges::all_of(
          shared, [&](const auto& below) { return isOwnedByUser(joinPath(folder, below)); }))
    return false;
  for (const std::string& path : plan.kept) {
    fs::create_directories(parentOf(joinPath(drawn, path)));
    if (!linkInto(joinPath(folder, path), joinPath(drawn, path)))
      return false;
  }
  for (const std::string& below : shared)
    if (isRealFolder(joinPath(drawn, below)))
      fs::permissions(joinPath(drawn, below), fs::status(joinPath(folder, below)).permissions());
  // glibc 2.17 has no function for this call.
  return ::syscall(SYS_renameat2, AT_FDCWD, drawn.c_str(), AT_FDCWD, folder.c_str(),
                   RENAME_EXCHANGE) == 0;
}

void putFile(const std::string& from, const std::string& to) {
  const std::string partial = joinPath(parentOf(to), ".incmap-partial");
  fs::create_directories(parentOf(to));
  fs::remove(partial);
  fs::copy_file(from, partial);
  fs::rename(partial, to);
}

void replaceFiles(const RefreshPlan& plan, const std::string& drawn, const std::string& folder,
                  OpenedFolders& opened) {
  const std::set<std::string> folders = foldersAbove({&plan.written, &plan.removed});
  for (const std::string& below : folders)
    if (const std::string path = joinPath(folder, below);
        fs::weakly_canonical(path) == path && isRealFolder(path))
      opened.open(path);
  // Doxygen trusts a graph whose hash matches, so the hashes go first and come back last.
  std::vector<std::string> files = plan.written;
  const auto hashes = std::ranges::stable_partition(
      files, [](const std::string& path) { return extensionOf(path) != "md5"; });
  for (const std::string& path : plan.replaced) // Among them any link on the way to a new file.
    if (!fs::is_regular_file(fs::symlink_status(joinPath(folder, path))) ||
        isRealFolder(joinPath(drawn, path)))
      fs::remove_all(joinPath(folder, path));
  for (const std::string& path : hashes)
    fs::remove(joinPath(folder, path));
  for (const std::string& path : files)
    putFile(joinPath(drawn, path), joinPath(folder, path));
  for (const std::string& path : plan.removed)
    fs::remove(joinPath(folder, path));
  std::error_code notEmpty;
  for (const std::string& below : llvm::reverse(folders))
    fs::remove(joinPath(folder, below), notEmpty);
}

} // namespace

FolderLock::FolderLock(const std::string& folder)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    ::close(descriptor_);
    fail(folder, "another incmap is working here; wait for it to end");
  }
}

FolderLock::~FolderLock() {
  ::close(descriptor_);
}

std::string installDocs(const RefreshPlan& plan, const std::string& drawn,
                        const std::string& folder, const std::string& cacheFolder) {
  // An interrupt would remove the new folder while it is being put in place.
  const auto deferred = ScratchFolder::deferInterrupts();
  const std::vector<std::string> prefixes = savingPrefixes(folder, cacheFolder);
  OpenedFolders opened;
  opened.open(folder);
  std::string saved = saveWhatGoes(plan, folder, prefixes);
  try {
    if (!swapFolders(plan, drawn, folder))
      replaceFiles(plan, drawn, folder, opened);
  } catch (const fs::filesystem_error& error) {
    fail(error.path1().string(),
         "{}, so the docs may be only partly refreshed{}; check the permissions and the space on "
         "the disk, and run refresh again",
         error.code().message(), saved.empty() ? "" : ", and what was to go is saved in " + saved);
  }
  for (const std::string& prefix : prefixes)
    clearDisposable(prefix);
  if (!saved.empty()) // Only now, so that what a killed run saved is never dropped.
    markDisposable(saved);
  return saved;
}

} // namespace incmap::inline freshness
