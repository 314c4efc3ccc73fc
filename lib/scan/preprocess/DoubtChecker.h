// DoubtChecker.h - Tells whether a doubt about the compiler bears on a unit's includes.
//
// With an unknown compiler or a dropped flag, some predefined macros may be wrong. Calling every
// such unit unchecked would fail projects that never look at them, and nearly every project tests
// `__GNUC__` somewhere only to spell an attribute. So this follows the doubtful macros through the
// project's own definitions, and objects only if they decide an include of a project file.
#pragma once

#include "scan/preprocess/PreprocessorConfig.h"
#include "scan/preprocess/UnitIncludes.h"

#include <optional>

namespace incmap::inline scan {

/// Shared, thread-safe.
class DoubtChecker {
public:
  explicit DoubtChecker(FileCache& files) : files_(files) {}

  /// Names the first include that a doubt bears on; empty if there is none.
  std::optional<Remark> check(SourceFile& source, UnitIncludes& found,
                              const PreprocessorConfig& config);

  /// The names that a file's directives read.
  struct Names {
    SourceFile* file = nullptr;
    std::vector<std::vector<PooledString>> byDirective;
    std::vector<PooledString> reserved; // Those that a compiler may define, each once.
  };

private:
  const Names& namesIn(SourceFile& file);

  FileCache& files_;
  std::mutex lock_;
  std::map<const SourceFile*, Names> names_;
};

} // namespace incmap::inline scan
