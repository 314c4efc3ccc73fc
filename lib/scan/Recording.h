// Recording.h - What preprocessing one unit saw. The recorder and the replayer give the same.
#pragma once

#include "graph/IncludeGraph.h"
#include "scan/FileCache.h"

namespace incmap {

struct RecordedInclude {
  SourceFile* file = nullptr;
  SourceFile* target = nullptr; // Null if not found.
  Symbol spelling;
  unsigned line = 0; // 0 if forced by the command line.
  bool angled = false;
};

struct Recording {
  std::vector<RecordedInclude> includes;
  /// An #error that was reached, or an #if or #include that made no sense; in project files.
  std::vector<std::pair<const SourceFile*, const Directive*>> faults;
  std::vector<Remark> remarks;
};

} // namespace incmap
