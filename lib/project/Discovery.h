// Discovery.h - Looks for a project's builds and docs where people usually keep them.
#pragma once

#include "support/files/SourceTree.h"

#include <string>
#include <vector>

namespace incmap::inline project {

/// Folders with a compile_commands.json: in the root or up to two folders below it and, with
/// `beside`, next to it if the database names files under the root. Absolute, shallowest first.
std::vector<std::string> discoverBuilds(const std::string& root, bool beside,
                                        const SourceTree& tree);

struct DiscoveredDocs {
  std::string html; // Empty if there is none.
  std::string doxyfile;
};

/// Where a Doxyfile says that it writes, or else a usual place. `doxyfile` is empty to try all.
DiscoveredDocs discoverDocs(const std::string& root, const std::string& doxyfile,
                            const SourceTree& tree);

} // namespace incmap::inline project
