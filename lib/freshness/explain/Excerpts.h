// Excerpts.h - Cuts a published graph and today's down to the part that one cause changed.
#pragma once

#include "freshness/judge/DocsContext.h"

namespace incmap {

/// `now` is empty if the root is gone.
Excerpt makeExcerpt(const Case& subject, const Judgement& judgement, const Drawing& now,
                    const GraphDrawer& pastDrawer, const Cause& cause);

} // namespace incmap
