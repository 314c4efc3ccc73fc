// FastPreprocessor.h - Finds a unit's includes from directives alone.
//
// Full preprocessing spends its time lexing the same headers and evaluating the same conditions for
// every unit. This walks the directives that FileCache lexed once, those of system headers too,
// keeps the table of macros, and has Clang evaluate only the conditions that it has not yet seen
// with the same macros. No header is skipped, so nothing has to be assumed about what one defines.
// A unit that needs more than directives can tell is declined, and goes to FullPreprocessor.
#pragma once

#include "scan/preprocess/HeaderLookup.h"
#include "scan/preprocess/PreprocessorConfig.h"
#include "scan/preprocess/UnitIncludes.h"
#include "source/ConditionCache.h"

#include <llvm/ADT/MapVector.h>

#include <optional>
#include <span>

namespace incmap::inline scan {

/// One per thread. Fastest if units come sorted by dialect, then by options.
class FastPreprocessor {
public:
  explicit FastPreprocessor(FileCache& files);

  /// Empty if anything in the unit needs full preprocessing.
  std::optional<UnitIncludes> run(const PathEntry& source, const PreprocessorConfig& config,
                                  const std::string& dialectKey);
  /// After run() has come back empty.
  const Obstacle& obstacle() const { return obstacle_; }

private:
  /// A file being read.
  struct Frame {
    SourceFile* file = nullptr;
    const PathEntry* folder = nullptr;
    int nextPlace = -1; // Where #include_next starts; negative if it acts as #include.
    unsigned depth = 0;
    bool isCommandLine = false;
    std::optional<unsigned> level = 0; // For __INCLUDE_LEVEL__; empty after a line marker.
  };

  // These return false to decline the unit.
  bool giveUp(const Frame& frame, std::string_view what, unsigned line = 0);
  bool enter(Frame frame);
  bool follow(const LexedFile& lexed, const Frame& frame);
  bool apply(const Directive& directive, const Frame& frame);
  bool include(const Directive& directive, const Frame& frame);
  /// `rest` is the file's directives from the branch on.
  std::optional<bool> takes(std::span<const Directive> rest, const Frame& frame);
  /// If an #if that cannot be decided only sets macros, as many do to learn whether __COUNTER__
  /// works, either branch will do unless a directive asks for one of them. `rest` follows the #if.
  bool markMacrosUnknown(std::span<const Directive> rest);
  /// Names the obstacle if the result is undecidable.
  Evaluation evaluate(ExpressionKind kind, const Directive& directive, const Frame& frame);
  void defineLevel(const Frame& frame);
  void blame(const Directive& directive, const Frame& frame);

  FileCache& files_;
  PooledString builtin_;
  PooledString levelName_;
  std::vector<PooledString> levels_; // Its definition at each level.
  HeaderLookup lookup_;
  std::unique_ptr<ConditionCache> conditions_;
  std::string dialectKey_;

  const PreprocessorConfig* config_ = nullptr;
  MacroTable macros_;
  std::vector<std::pair<PooledString, PooledString>> pushedMacros_;
  std::vector<uint32_t> onceIn_; // By file identity: the last unit that saw its `#pragma once`.
  uint32_t unit_ = 0;
  /// By the callee's id: the first call in this unit, and where it is.
  llvm::MapVector<uint32_t, std::pair<Frame, OnceCall>> onceCalls_;
  UnitIncludes found_;
  Obstacle obstacle_;
};

} // namespace incmap::inline scan
