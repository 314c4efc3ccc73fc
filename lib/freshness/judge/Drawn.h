// Drawn.h - A graph or page that differs, with the files in it then and now.
#pragma once

#include "freshness/judge/Comparison.h"

namespace incmap::inline freshness {

struct Drawn {
  Drawn(const Comparison& differing, const DocsContext& context);

  const Comparison* comparison = nullptr;
  Drawing drawing; // Today's; empty if the root is gone.
  std::set<DocFileId> before;
  std::set<DocFileId> now;

  const Subject& subject() const { return comparison->subject; }
  /// Whether today's drawing says anything about the published one.
  bool isComparable() const { return !drawing.nodes.empty() && !subject().leftover; }
  bool shows(DocFileId file) const { return now.contains(file) || before.contains(file); }
};

} // namespace incmap::inline freshness
