// WorstCase.h - The graph that the builds would have if every doubt about them came true.
//
// A scan leaves three doubts. An include that was not found may mean a project file of that name.
// An include that opens a copy may as well open the original. An include that was skipped after a
// missing header may be taken once that header is there. Most doubts bear on no rule, and to tell
// which do needs no new kind of search: each unit is given the doubtful includes, and the rules are
// checked again. A violation that only this graph has is a verdict that rests on something unseen.
#pragma once

#include "scan/unseen/Copies.h"
#include "scan/unseen/SettledMacros.h"

namespace incmap::inline scan {

/// A directive that may be taken, or lead elsewhere, although the scan did not see that.
struct DoubtedInclude {
  Gap gap = Gap::None;
  FileId file = noId;
  unsigned line = 0;
  std::string reason; // With the remedy.
};

/// A target that a directive may have, besides the one in the graph.
struct Guess {
  Include real;
  Include guessed;
  DoubtedInclude doubt;
};

/// The graph holds the uncompiled includes too. Where no build compiles a file, its include gets
/// guesses only if the way from the file to each of them `isBanned`.
std::vector<Guess> guessTargets(const IncludeGraph& graph, const Copies& copies,
                                llvm::function_ref<bool(FileId, FileId)> isBanned);

struct WorstCase {
  IncludeGraph graph; // Its files have the same ids. Its views are not sorted.
  std::map<std::pair<FileId, unsigned>, DoubtedInclude> doubts; // By directive.
  std::map<FileId, DoubtedInclude> reachedThrough;              // Files that a unit gains.
};

/// Without `macros`, no condition is doubted.
WorstCase assumeWorst(const IncludeGraph& graph, const std::vector<Guess>& guesses,
                      const SettledMacros* macros);

} // namespace incmap::inline scan
