// Freshness.h - The docs check as a whole: docs and sources in, verdicts and causes out.
//
// A graph is out of date if Doxygen would draw it differently today. Running Doxygen to find out
// takes minutes, so incmap models it, in five stages. Each takes constant inputs and returns a
// value.
//
// - infer/ finds how Doxygen was set up: the Doxyfile, the release, the switches and the limits.
// - predict/ gives each file's include list under that setup, with every possible outcome.
// - narrow/ finds which outcomes the docs rule out, and which edits they prove.
// - judge/ holds each published graph against today's drawing, and gives a verdict.
// - explain/ names the few causes behind the many graphs.
//
// compare/ holds the test for "the same graph", which inferring and judging both use. confirm/ and
// refresh/ run the real Doxygen, and only on request.
#pragma once

#include "doxygen/output/FileIndex.h"
#include "freshness/DocsFindings.h"
#include "freshness/DoxygenSetup.h"
#include "graph/IncludeGraph.h"
#include "source/FileCache.h"

namespace incmap::inline freshness {

struct DocsOptions {
  std::string doxyfile;     // Empty to search for one.
  std::string doxygen = {}; // The absolute path of a Doxygen to confirm the verdicts; may be empty.
  bool withPictures = false;
  FindNeverTracked findNeverTracked = {};
};

/// `compiled` is null to leave out divergences. Throws InputError if the docs are not about the
/// sources under the root.
DocsFindings checkDocs(std::vector<PublishedDocs> allDocs, const DocsOptions& options,
                       const IncludeGraph* compiled, FileCache& files, const Workers& workers);

/// Leftovers have one remedy, so people see them as one cause. A baseline still keeps them apart.
DocsFindings withLeftoversMerged(DocsFindings findings);

struct CheckedDocs {
  DocsFindings findings; // Not yet sorted or counted.
  DoxygenSetup setup;
};

CheckedDocs checkOneSet(const IndexedDocs& docs, const DocsOptions& options,
                        const IncludeGraph* compiled, FileCache& files, const Workers& workers);

} // namespace incmap::inline freshness
