// Replayer.h - The fast way to a Recording. It follows the directives of every file, system headers
// too, and Clang decides each condition that it has not yet decided for the same macros.
#pragma once

#include "scan/Decider.h"
#include "scan/HeaderLookup.h"
#include "scan/Recording.h"
#include "scan/Setup.h"

#include <optional>

namespace incmap {

/// One per thread. Fastest if units come sorted by dialect, then by recipe.
class Replayer {
public:
  explicit Replayer(FileCache& files);

  /// Empty if anything in the unit needs full preprocessing.
  std::optional<Recording> replay(const PathEntry& source, const Setup& setup,
                                  const std::string& dialectKey);

private:
  /// A file being read.
  struct Frame {
    SourceFile* file = nullptr;
    const PathEntry* folder = nullptr;
    int foundIn = -1;
    unsigned depth = 0;
    bool isCommandLine = false;
  };

  // These return false to decline the unit.
  bool enter(const Frame& frame);
  bool follow(const Outline& outline, const Frame& frame);
  bool apply(const Directive& directive, const Frame& frame);
  bool include(const Directive& directive, const Frame& frame);
  std::optional<bool> takes(const Directive& branch, const Frame& frame);
  std::optional<Answer> decide(Question question, const Directive& directive, const Frame& frame);
  void blame(const Directive& directive, const Frame& frame);

  FileCache& files_;
  Symbol builtin_;
  HeaderLookup lookup_;
  std::unique_ptr<Decider> decider_;
  std::string dialectKey_;

  const Setup* setup_ = nullptr;
  Macros macros_;
  std::vector<std::pair<Symbol, Symbol>> pushedMacros_;
  std::vector<uint32_t> onceIn_; // By file identity: the last unit that saw its `#pragma once`.
  uint32_t unit_ = 0;
  Recording recording_;
};

} // namespace incmap
