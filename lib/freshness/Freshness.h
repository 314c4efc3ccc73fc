// Freshness.h - The docs check as a whole: docs and sources in, verdicts and causes out.
//
// A graph is out of date if Doxygen would draw it differently today. Running Doxygen to find out
// takes minutes, so incmap models it, in five stages. Each takes constant inputs and returns a
// value.
//
//   infer/    How Doxygen was set up: the Doxyfile, the release, the switches and the limits.
//   predict/  Each file's include list under that setup, with every outcome that is possible.
//   narrow/   The lists that the docs show: which outcomes they rule out, and which edits they
//   prove. judge/    Each published graph against today's drawing, and from that a verdict.
//   explain/  The few causes behind the many graphs.
//
// compare/ holds the test for "the same graph", which inferring and judging both use.
#pragma once

#include "doxygen/output/HtmlFolder.h"
#include "freshness/DocsFindings.h"
#include "graph/IncludeGraph.h"
#include "source/FileCache.h"

namespace incmap {

/// `doxyfile` is empty to search for one; `compiled` is null to leave out divergences.
/// Throws InputError if the docs are not about the sources under the root.
DocsFindings checkDocs(std::vector<PublishedDocs> allDocs, const std::string& doxyfile,
                       const IncludeGraph* compiled, FileCache& files, const Workers& workers);

} // namespace incmap
