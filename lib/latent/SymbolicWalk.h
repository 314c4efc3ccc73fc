// SymbolicWalk.h - Preprocesses one file for all command lines at once.
//
// The walk takes every branch, and notes for each include the formula under which it is reached.
// It is aimed at one directive, and so it enters only the files that lead there or that concern a
// macro which it has had to test, and it evaluates only the conditions around what it needs. If a
// macro turns out to matter after a file that changes it was passed by, the walk starts again.
#pragma once

#include "latent/MacroState.h"
#include "latent/WalkScope.h"

namespace incmap::inline latent {

struct WalkRequest {
  FileId start = noId;
  /// Under WalkMode::AnyBuild, the result serves for all the includes on this one's line.
  IncludeId end = noId;
  WalkMode mode = WalkMode::AnyBuild;
};

struct WalkResult {
  /// When each include that leads to the end, or lies on its line, is taken. Others never are.
  std::map<IncludeId, Formula> taken;
  Formula compiles; // No error is reached.
  /// The component's assumption at the start, and then wherever the end is reached, each with the
  /// formula under which it is.
  std::vector<std::pair<Formula, Formula>> assumptions;
  std::map<std::string, std::string> headerMacros; // What flags must set for a computed include.
};

constexpr size_t stepsPerWalk = 1'000'000;

class SymbolicWalks {
public:
  explicit SymbolicWalks(SourceIndex& index) : index_(index) {}

  /// Empty if the files cannot be followed, or if that takes too long. Adds its cost to `steps`.
  std::optional<WalkResult> walk(const WalkRequest& request, Terms& terms, size_t& steps);

private:
  SourceIndex& index_;
  /// The same things matter to the directives of a file that have one condition, so a walk to one
  /// starts with what the walk to another has learned. By start, file, condition and mode.
  std::map<std::tuple<FileId, FileId, Condition, WalkMode>, WalkScope> scopes_;
};

} // namespace incmap::inline latent
