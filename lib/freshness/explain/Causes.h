// Causes.h - Stage 5: puts the edits behind out-of-date graphs into names and lines.
//
// An edit that many graphs share becomes one cause, with a picture cut from the smallest of them.
// This only words what the judge found; it changes no verdict.
#pragma once

#include "freshness/judge/Attribution.h"

namespace incmap {

struct Explanation {
  std::vector<Cause> causes;
  std::map<const Comparison*, std::vector<size_t>> causesOf; // Indices into the causes.
};

Explanation explain(const std::vector<Difference>& differences, const DocsContext& context);

} // namespace incmap
