// ChainJudge.h - Tells whether some build could compile a chain of includes.
//
// The graph holds each directive's own condition, but not the #define lines that decide it. So the
// rules, which know only the graph, put the question to something that can read the sources.
#pragma once

#include "graph/IncludeGraph.h"
#include "graph/Witness.h"

#include <functional>

namespace incmap::inline graph {

/// Could a unit whose source is `start` take `end`, and includes that lead there?
struct ChainQuestion {
  FileId start = noId;
  IncludeId end = noId;
  std::function<bool(IncludeId)> mayUse;    // Whether an include counts as leading there.
  std::span<const IncludeId> shortest = {}; // Such a chain, to be preferred. May be left out.
};

struct ChainAnswer {
  Witness witness;
  std::vector<IncludeId> chain; // Empty if the question was left open.
};

class ChainJudge {
public:
  ChainJudge() = default;
  ChainJudge(const ChainJudge&) = delete;
  ChainJudge& operator=(const ChainJudge&) = delete;
  virtual ~ChainJudge() = default;

  /// Whether any build of the chain's first file plainly takes all of it. This is quick, and false
  /// proves nothing.
  virtual bool isUnconditional(std::span<const IncludeId> chain) = 0;
  /// Whether the chain has no condition beyond what its component assumes, and no other build
  /// would write one of its files otherwise or resolve one of its includes to another component.
  virtual bool isInEveryBuild(std::span<const IncludeId> chain) = 0;
  /// True only if it is proven that no build could.
  virtual bool isImpossible(const ChainQuestion& question) = 0;
  /// For a question that is not impossible.
  virtual ChainAnswer explain(const ChainQuestion& question) = 0;
};

} // namespace incmap::inline graph
