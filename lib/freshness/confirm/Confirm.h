// Confirm.h - Lets the real Doxygen decide, where the model finds anything that is not fresh.
//
// Doxygen writes the dot text of today's graphs into a scratch folder, and each published graph is
// held against that instead of the model's drawing. The model still explains the differences. A
// Doxygen of another release may draw other graphs for the same sources, so it is asked only about
// the graphs that the model did not pass.
#pragma once

#include "doxygen/run/DoxygenRun.h"
#include "freshness/judge/Comparison.h"

namespace incmap::inline freshness {

/// Throws InputError if the docs have no Doxyfile that Doxygen can run, or if it fails.
PublishedDocs redraw(const DocsContext& context, const Doxygen& doxygen, const Workers& workers);

/// The result refers to `redrawn`, which holds today's pages and dot text.
std::vector<Comparison> confirm(std::vector<Comparison> comparisons, const PublishedDocs& redrawn,
                                const DocsContext& context);

/// Throws InputError unless the setup has a Doxyfile that says all that Doxygen needs.
const Doxyfile& requireRunnable(const DoxygenSetup& setup, const std::string& docs);

} // namespace incmap::inline freshness
