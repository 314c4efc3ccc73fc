#include "support/ScratchFolder.h"

#include "support/Error.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>

namespace incmap {

ScratchFolder::ScratchFolder() {
  llvm::SmallString<128> path;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("incmap", path))
    fail("", "cannot make a temporary folder: {}; set TMPDIR to one that can be written",
         error.message());
  path_ = std::filesystem::absolute(path.str().str());
}

ScratchFolder::ScratchFolder(std::string path) : path_(std::move(path)) {
  if (::mkdir(path_.c_str(), S_IRWXU) == 0 || errno == EEXIST)
    lock_ = ::open(path_.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (lock_ < 0)
    fail(path_, "cannot make this working folder: {}; check the permissions of the folder round it",
         llvm::sys::StrError());
  if (::flock(lock_, LOCK_EX | LOCK_NB) != 0) {
    ::close(lock_);
    fail(path_, "another incmap is working here; wait for it to end");
  }
  std::error_code ignored; // Whatever stays in the way is reported when it is written.
  for (const auto& entry : std::filesystem::directory_iterator(path_, ignored))
    std::filesystem::remove_all(entry.path(), ignored);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  if (lock_ >= 0)
    ::close(lock_);
}

} // namespace incmap
