// FitLimits.h - The graph limits that the docs were drawn with, which may not be the Doxyfile's.
#pragma once

#include "freshness/Past.h"

namespace incmap {

/// Keeps the settings' limits unless others explain the published graphs better, and either the
/// docs prove them or there is no Doxyfile to say otherwise.
GraphLimits fitLimits(const Docs& docs, const Mentions& mentions, const Past& past,
                      const Drawer& pastDrawer, bool hasDoxyfile, const Workers& workers);

} // namespace incmap
