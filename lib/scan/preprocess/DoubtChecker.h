// DoubtChecker.h - Tells whether a doubt about the compiler bears on a unit's includes.
//
// With an unknown compiler or a dropped flag, some predefined macros may be wrong, and under any
// compiler but ours so may a test such as `__has_attribute(cold)`. Calling every such unit
// unchecked would fail projects that never look at them, and nearly every project tests `__GNUC__`
// somewhere only to spell an attribute. So this starts at each include of a project file, and
// follows its condition back through the unit's definitions. A test that it meets there is put to
// the compiler.
#pragma once

#include "scan/preprocess/PreprocessorConfig.h"
#include "scan/preprocess/UnitIncludes.h"

#include <llvm/ADT/DenseMap.h>

#include <deque>
#include <optional>

namespace incmap::inline scan {

/// Shared, thread-safe.
class DoubtChecker {
public:
  DoubtChecker(FileCache& files, DriverQueries& queries) : files_(files), queries_(queries) {}

  /// Names the first include that a doubt bears on; empty if there is none.
  std::optional<Remark> check(SourceFile& source, UnitIncludes& found,
                              const PreprocessorConfig& config);

private:
  class Tracer;

  /// A name that a directive reads.
  struct Use {
    PooledString name;
    bool needsValue = true;      // As opposed to whether it is defined.
    std::string operand = {};    // If the name is called.
    std::string comparison = {}; // After the call, such as ">=201907L".
  };

  /// A branch, a #define, an #undef or an include.
  struct Node {
    const SourceFile* file = nullptr;
    const Directive* directive = nullptr;
    Node* above = nullptr; // The branch before this one in its block, or else the one around it.
    std::optional<std::vector<Use>> uses = {};
    bool followsImport = false; // Of a header, whose macros the scan does not see.
    uint32_t seenIn = 0;        // The number of the last trace that came here.
  };

  struct FileNodes {
    std::deque<Node> all;
    std::vector<Node*> includes; // Those that depend on any macro.
    uint32_t readIn = 0;         // The number of the last unit that read the file.
  };

  FileNodes& nodesOf(SourceFile& file);
  const std::vector<Use>& usesOf(Node& node);

  FileCache& files_;
  DriverQueries& queries_;
  std::mutex lock_; // For all below.
  llvm::DenseMap<const SourceFile*, std::unique_ptr<FileNodes>> nodes_;
  llvm::DenseMap<uint32_t, llvm::SmallVector<std::pair<const FileNodes*, Node*>, 1>> definers_;
  std::map<std::pair<Words, std::string>, bool> agrees_; // By query and call.
  uint32_t units_ = 0;
  uint32_t traces_ = 0;
};

} // namespace incmap::inline scan
