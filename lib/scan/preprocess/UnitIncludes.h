// UnitIncludes.h - What preprocessing one unit saw. The fast and the full way give the same.
#pragma once

#include "graph/IncludeGraph.h"
#include "source/FileCache.h"

namespace incmap::inline scan {

struct RecordedInclude {
  SourceFile* file = nullptr;
  SourceFile* target = nullptr; // Null if not found.
  PooledString spelling;
  unsigned line = 0; // 0 if forced by the command line.
  bool angled = false;
  bool imported = false;
};

/// An import or a module declaration that the unit reaches.
struct RecordedImport {
  SourceFile* file = nullptr;
  const Directive* directive = nullptr;
  SourceFile* header = nullptr; // For the import of a header, once it has been looked up.
};

struct UnitIncludes {
  std::optional<Obstacle> obstacle; // What stopped the fast scan of this unit.
  bool isFromClang = false;
  std::vector<RecordedInclude> includes;
  std::vector<RecordedImport> imports; // In no particular order.
  /// An #error that was reached, or an #if or #include that made no sense; in project files.
  std::vector<std::pair<const SourceFile*, const Directive*>> faults;
  std::vector<Remark> remarks;
  /// For the cache: headers that a file asks about without including them, and what Clang sought.
  std::vector<std::pair<const SourceFile*, PooledString>> tested;
  std::vector<NameKey> soughtByClang;

  /// Each includer and each header once, in the order of reading.
  std::vector<const SourceFile*> filesRead() const;
  /// Of the includes in outside files, keeps those that lead back into the project.
  void dropOutsideIncludes();
};

} // namespace incmap::inline scan
