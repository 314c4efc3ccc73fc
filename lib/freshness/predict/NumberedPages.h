// NumberedPages.h - SHORT_NAMES numbers the pages, and the numbers mean nothing: each file keeps
// the one that it has in the docs.
#pragma once

#include "doxygen/model/IncludeLists.h"
#include "doxygen/output/FileIndex.h"

namespace incmap::inline freshness {

/// The files' includes must have been read, as they tell namesakes apart.
void adoptNumberedPages(IncludeLists& lists, const IndexedDocs& docs, const std::string& root);

} // namespace incmap::inline freshness
