// Plan.h - What becomes of each file of the old html folder once Doxygen has drawn a new one.
//
// A published folder often holds more than Doxygen wrote: CNAME, a .git folder, older docs, pages
// and pictures of the user's own. Losing one of those is far worse than keeping a leftover. So a
// file goes only if it is proven to be Doxygen's, and nothing that stays has need of it.
#pragma once

#include "freshness/refresh/References.h"

namespace incmap::inline freshness {

/// Paths are sorted, and relative to the html folder.
struct RefreshPlan {
  std::vector<std::string> written;  // The new files that the old folder lacks or has otherwise.
  std::vector<std::string> replaced; // What is in their way, and not proven to be Doxygen's.
  std::vector<std::string> removed;  // Doxygen's leftovers.
  std::vector<std::string> kept;     // All else that only the old folder has; a folder is one item.
  References oldDrawings;            // The formulas and diagrams that the old pages show.
};

/// What the files of a new html folder show, and their links to files that it lacks.
References readNewReferences(const std::string& folder, const SourceTree& tree,
                             const Workers& workers);

RefreshPlan planRefresh(const std::string& oldFolder, const std::string& newFolder,
                        const References& newReferences, const SourceTree& tree,
                        const Workers& workers);

} // namespace incmap::inline freshness
