// Causes.h - Stage 5: puts the edits behind out-of-date graphs into names and lines.
//
// An edit that many graphs share becomes one cause. This only words what the judge found; it
// changes no verdict.
#pragma once

#include "freshness/judge/Attribution.h"

namespace incmap::inline freshness {

struct GraphExplanation {
  std::vector<size_t> causes; // Indices.
  NodeDifference nodes;
  std::string place; // Where a map without edges starts to differ; may be empty.
  Picture picture;
};

struct Explanation {
  std::vector<Cause> causes;
  std::map<const Comparison*, GraphExplanation> graphs;
};

Explanation explain(const std::vector<Difference>& differences, const DocsContext& context,
                    bool withPictures);

} // namespace incmap::inline freshness
