// Verdicts.h - Stage 4: a verdict for each graph or page, written once.
//
// A gate that cries wolf gets switched off, so a difference counts only with proof. It has none if
// another release of Doxygen that may have drawn the docs would still draw that graph, or if
// Proof.h doubts every edit behind it. Such a graph is unverified. Every other comparison gives its
// verdict directly.
#pragma once

#include "freshness/judge/Attribution.h"

namespace incmap::inline freshness {

/// By the path of a graph, a release under which it matches today's sources.
using MatchingReleases = std::map<std::string, DoxygenVersion>;

struct Verdicts {
  std::vector<GraphVerdict> graphs; // One for each comparison, in order, without causes.
  Attribution attribution;          // Its differences are those of the out-of-date graphs.
};

/// The result refers to the comparisons and to the context.
Verdicts judge(const std::vector<Comparison>& comparisons, const MatchingReleases& matching,
               const DocsContext& context, const FindNeverTracked& findNeverTracked = {});

} // namespace incmap::inline freshness
