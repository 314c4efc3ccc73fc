// CacheFile.h - One file in the cache's folder, which is trusted whole or not at all.
#pragma once

#include "support/files/Encoding.h"

#include <string>

namespace incmap::inline scan {

class CacheFile {
public:
  /// `name` tells it from those of other projects and purposes.
  CacheFile(std::string folder, const std::string& name);

  /// Empty if there is none, if it is damaged, or if another build of incmap or Clang wrote it.
  /// Valid while this lives.
  std::string_view read();
  /// Returns what went wrong, if anything; a run does not fail for want of a cache.
  std::string write(std::string_view content) const;

private:
  std::string folder_;
  std::string path_;
  FileContent bytes_;
};

/// After one edit in a large tree, to learn one record again is quicker than to write all the
/// others.
constexpr bool isWorthWriting(size_t newRecords, size_t allRecords) {
  return newRecords > 0 && newRecords * 100 >= allRecords;
}

/// $XDG_CACHE_HOME/incmap or ~/.cache/incmap; empty if the user has neither.
std::string defaultCacheFolder();

} // namespace incmap::inline scan
