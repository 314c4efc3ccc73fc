// UnknownInputs.h - Changes among the inputs that may or may not show in the graphs.
//
// Without a Doxyfile, a file that the docs lack is either new or was excluded, and a \file comment
// without a page is either new or was disabled. Even with one, the page names of namesakes that
// differ in case hang on the order of a folder. None of these is ground for calling anything stale,
// but what they would change cannot be passed either.
#pragma once

#include "freshness/judge/Comparison.h"

namespace incmap::inline freshness {

/// Returns the comparisons with those that may have changed made inconclusive, and with an
/// inconclusive one for each graph or page that may have come.
std::vector<Comparison> allowForUnknownInputs(std::vector<Comparison> comparisons,
                                              const DocsContext& context);

} // namespace incmap::inline freshness
