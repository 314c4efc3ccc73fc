// Install.h - Carries out a plan: saves what goes, and puts the new docs in the old ones' place.
//
// The new folder gets a hard link to each kept file, and the two folders change places in one step.
// An overlay, a mount point and another user's files all rule that out. The changed files are then
// put in one by one, each of them whole, and the kept ones are never touched.
#pragma once

#include "freshness/refresh/Plan.h"

namespace incmap::inline freshness {

/// Keeps other runs of refresh from an html folder. Throws InputError if one is at work there.
class FolderLock {
public:
  explicit FolderLock(const std::string& folder);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

private:
  int descriptor_;
};

/// Returns the folder with the removed and replaced files, which is in the cache if that can be
/// written; empty if there are none. Those of the last refresh of this html folder are then
/// dropped.
std::string installDocs(const RefreshPlan& plan, const std::string& drawn,
                        const std::string& folder, const std::string& cacheFolder);

} // namespace incmap::inline freshness
