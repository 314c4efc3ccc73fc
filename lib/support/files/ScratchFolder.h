// ScratchFolder.h - A folder on disk that goes, with all that is in it, when its owner does.
//
// An interrupt removes it too. After a kill it stays, until the same user makes the next one with
// the same prefix.
#pragma once

#include <mutex>
#include <string>

namespace incmap {

class ScratchFolder {
public:
  /// Among the system's temporary files.
  ScratchFolder();
  /// Its path is the absolute `prefix` and six random characters.
  explicit ScratchFolder(const std::string& prefix);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }

  /// An interrupt waits for this lock. Its holder must not make or end a ScratchFolder.
  static std::unique_lock<std::mutex> deferInterrupts();

private:
  std::string path_;
  int lock_ = -1;
};

/// The absolute path that TMPDIR names.
std::string temporaryFolder();

/// A new folder that only the user can enter, named as a ScratchFolder is. Throws InputError.
std::string makePrivateFolder(const std::string& prefix);
/// Gives a private folder the sticky bit, which git cannot give to a folder of a checkout.
void markDisposable(const std::string& folder);
/// Removes the user's own marked folders with this prefix, except those that a live run is using.
void clearDisposable(const std::string& prefix);

} // namespace incmap
