// SoughtNames.h - The names that a scan looked for, beyond those that its graph spells.
//
// The cache asks these which units a file that appears or goes could bear on.
#pragma once

#include "source/FileCache.h"

#include <llvm/ADT/DenseSet.h>

#include <set>

namespace incmap::inline scan {

struct SoughtNames {
  /// From outside files, by Clang itself, or on the way to a source or an include folder.
  llvm::DenseSet<NameKey> byAnyUnit;
  /// By a project file's `__has_include`.
  std::set<std::pair<std::string, NameKey>> byFile;
};

} // namespace incmap::inline scan
