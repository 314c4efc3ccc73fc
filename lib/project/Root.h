// Root.h - Where a project lies, and which files a run on it may quote.
#pragma once

#include "project/Overrides.h"
#include "support/files/SourceTree.h"

namespace incmap::inline project {

/// A real path.
std::string findRoot(const Overrides& given, const SourceTree& tree);

/// Returns the disk, trusting only the checkout and what the caller names. See
/// support/files/Trust.h.
SourceTree guardedDisk(const Overrides& given, const SourceTree& disk);

/// Throws InputError if a symlink in the checkout leads the path out of it.
void requireNoLinkOut(const std::string& path, const SourceTree& disk);

} // namespace incmap::inline project
