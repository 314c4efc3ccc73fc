// ConcealNames.h - Keeps out of the findings what only a variable, or a file that is not trusted
// (support/files/Trust.h), has told. The verdicts stay as they are.
#pragma once

#include "freshness/DocsFindings.h"
#include "freshness/judge/DocsContext.h"

namespace incmap::inline freshness {

DocsFindings withNamesConcealed(DocsFindings findings, const DocsContext& context);

} // namespace incmap::inline freshness
