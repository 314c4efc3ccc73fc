// InferLimits.h - The graph limits that the docs were drawn with, which may not be the Doxyfile's.
#pragma once

#include "freshness/narrow/PublishedLists.h"

namespace incmap {

/// Keeps the settings' limits unless others explain the published graphs better, and either the
/// docs prove them or there is no Doxyfile to say otherwise.
GraphLimits fitLimits(const PublishedDocs& docs, const FileIndex& mentions, const Past& past,
                      const GraphDrawer& pastDrawer, bool hasDoxyfile, const Workers& workers);

} // namespace incmap
