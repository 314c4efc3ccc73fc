// UnitIncludes.h - What preprocessing one unit saw. The fast and the full way give the same.
#pragma once

#include "graph/IncludeGraph.h"
#include "source/FileCache.h"

namespace incmap {

struct RecordedInclude {
  SourceFile* file = nullptr;
  SourceFile* target = nullptr; // Null if not found.
  PooledString spelling;
  unsigned line = 0; // 0 if forced by the command line.
  bool angled = false;
};

struct UnitIncludes {
  std::vector<RecordedInclude> includes;
  /// An #error that was reached, or an #if or #include that made no sense; in project files.
  std::vector<std::pair<const SourceFile*, const Directive*>> faults;
  std::vector<Remark> remarks;
};

} // namespace incmap
