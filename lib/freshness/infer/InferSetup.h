// InferSetup.h - Stage 1: how Doxygen was set up when it drew the docs.
//
// The Doxyfile is only a claim. A build may override it on the command line, it may have been
// edited since, or there may be none. Checking against the wrong settings would call every graph
// stale, so wherever the docs prove another setting, they win, and a note says so. Every such
// correction is made here. Some need a trial prediction, but the setup that comes out is final.
#pragma once

#include "freshness/DoxygenSetup.h"
#include "freshness/infer/FindDoxyfile.h"
#include "freshness/narrow/Narrow.h"

namespace incmap::inline freshness {

/// The release that the docs state or, failing that, those that could have drawn them, likeliest
/// first.
std::vector<Release> possibleReleases(const PublishedDocs& docs, const DoxyfileChoice& choice);

DoxygenSetup inferSetup(const IndexedDocs& docs, const DoxyfileChoice& choice,
                        const Release& release, const Narrower& narrower, FileCache& files,
                        const Workers& workers);

} // namespace incmap::inline freshness
