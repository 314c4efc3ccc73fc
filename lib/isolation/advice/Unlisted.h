// Unlisted.h - What the search of the sources could not enter, and whether the rules depend on it.
#pragma once

#include "isolation/Policy.h"
#include "support/files/SourceTree.h"

namespace incmap::inline isolation {

/// Whether a chain that some rule reports could start in or pass through this file or folder,
/// which could not be read.
bool bearsOnRules(const std::string& unreadPath, const IncludeGraph& graph, const Policy& policy,
                  const Ownership& ownership);

/// A file counts where it really lies. Warns of each symlink that a component's patterns match and
/// that leads to files of no component.
Diagnostics findLinksOutOfComponents(const std::vector<std::string>& symlinks,
                                     const IncludeGraph& graph, const Policy& policy,
                                     const Ownership& ownership, const std::string& root,
                                     const SourceTree& tree);

} // namespace incmap::inline isolation
