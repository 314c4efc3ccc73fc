// ScratchFolder.h - A folder on disk that goes, with all that is in it, when its owner does.
#pragma once

#include <string>

namespace incmap {

class ScratchFolder {
public:
  /// Among the system's temporary files.
  ScratchFolder();
  /// At a fixed path, so that whatever a killed run left there is cleared away. Throws InputError
  /// if a live process is using it.
  explicit ScratchFolder(std::string path);
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::string& path() const { return path_; }

private:
  std::string path_;
  int lock_ = -1;
};

} // namespace incmap
