// NumberedPages.h - SHORT_NAMES numbers the pages, and the numbers mean nothing: each file keeps
// the one that it has in the docs.
#pragma once

#include "doxygen/Model.h"
#include "freshness/Mentions.h"

namespace incmap {

/// The model's include lists must have been read.
void adoptNumberedPages(Model& model, const Docs& docs, const Mentions& mentions,
                        const std::string& root);

} // namespace incmap
