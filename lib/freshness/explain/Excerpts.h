// Excerpts.h - Cuts a published graph and today's down to the part that one cause changed.
//
// A real graph has hundreds of nodes, of which a few differ. The excerpt keeps the edited include,
// the nodes that came or went with it, and the way to them from the root.
#pragma once

#include "freshness/judge/Attribution.h"

namespace incmap {

Excerpt makeExcerpt(const Difference& difference, const Cause& cause, const DocsContext& context);

} // namespace incmap
