// Freshness.h - The docs check as a whole: docs and sources in, verdicts and causes out.
#pragma once

#include "doxygen/output/HtmlFolder.h"
#include "freshness/DocsFindings.h"
#include "source/FileCache.h"

namespace incmap {

/// `doxyfile` is empty to search for one; `compiled` is null to leave out divergences.
/// Throws InputError if the docs are not about the sources under the root.
DocsFindings checkDocs(const std::vector<PublishedDocs>& allDocs, const std::string& doxyfile,
                       const IncludeGraph* compiled, FileCache& files, const Workers& workers);

} // namespace incmap
