// UnmentionedFiles.h - Without a Doxyfile: files that lie among the inputs, and that the docs lack.
//
// Such a file is either new or was excluded, and only the Doxyfile could tell which. So it is no
// ground for calling anything stale, but what it would change cannot be passed either. A file
// counts if it would have a page or a listing, and lies beside an input. Once some input is gone,
// which may be a move, one in any folder below the inputs' top folders counts too.
#pragma once

#include "freshness/judge/Comparison.h"

namespace incmap {

/// Returns the comparisons with those that such a file may change made inconclusive, and with an
/// inconclusive one for each graph or page that it may add.
std::vector<Comparison> allowForUnmentionedFiles(std::vector<Comparison> comparisons,
                                                 const DocsContext& context);

} // namespace incmap
