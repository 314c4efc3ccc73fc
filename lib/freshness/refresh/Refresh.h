// Refresh.h - Has Doxygen bring an html folder up to date, quickly and without ever spoiling it.
//
// A run in place is quick, because Doxygen skips each graph whose .md5 file still matches. But it
// deletes nothing and mends nothing, so orphans and damaged graphs stay. A run into an empty folder
// is clean, but draws every graph again. So Doxygen draws into a new folder beside the old one,
// seeded with the graphs that are sound. Only when that folder is whole is it decided what
// becomes of each old file (Plan.h), and the old folder changed (Install.h).
#pragma once

#include "freshness/Freshness.h"

namespace incmap::inline freshness {

struct RefreshOptions {
  std::string doxyfile; // Empty to search for one.
  std::string doxygen;  // An absolute path.
  std::string cacheFolder;
  bool force = false; // Go on although pages or pictures would be lost.
  std::function<void(const std::string&)> say = [](const std::string&) {}; // Told of each step.
};

struct Refreshed {
  std::string folder; // Relative to the root where it can be.
  std::string version;
  size_t graphsKept = 0; // Of every kind, as are those drawn.
  size_t graphsDrawn = 0;
  /// As in RefreshPlan.
  std::vector<std::string> removed = {};
  std::vector<std::string> replaced = {};
  std::vector<std::string> kept = {};
  std::string savedIn = {}; // The folder that now holds the removed and replaced files.
  std::vector<std::string> inTheWay = {}; // The kept files over which check still fails.
  Diagnostics diagnostics;
};

/// Throws InputError, and leaves the folder as it was, unless it is Doxygen's html folder and
/// Doxygen draws a whole new one.
Refreshed refreshDocs(PublishedDocs docs, const RefreshOptions& options, FileCache& files,
                      const Workers& workers);

} // namespace incmap::inline freshness
