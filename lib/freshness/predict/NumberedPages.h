// NumberedPages.h - SHORT_NAMES numbers the pages, and the numbers mean nothing: each file keeps
// the one that it has in the docs.
#pragma once

#include "doxygen/model/IncludeLists.h"
#include "doxygen/output/FileIndex.h"

namespace incmap {

/// The model's include lists must have been read.
void adoptNumberedPages(IncludeLists& model, const PublishedDocs& docs, const FileIndex& mentions,
                        const std::string& root);

} // namespace incmap
