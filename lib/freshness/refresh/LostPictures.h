// LostPictures.h - Finds the formulas and diagrams that a refresh would take from a page.
//
// Doxygen ends with status 0 although LaTeX or PlantUML failed. The old picture may then stay only
// if it surely shows the same thing, since Doxygen numbers them anew in each run.
#pragma once

#include "freshness/refresh/References.h"

namespace incmap::inline freshness {

/// The pictures that the new pages show, that Doxygen did not draw, and for which the old docs have
/// another picture or one of another name. `oldDrawings` are those of the plan.
std::vector<std::string> findUndrawnPictures(const References& oldDrawings,
                                             const References& newReferences,
                                             const std::string& oldFolder,
                                             const std::string& newFolder, const SourceTree& tree);

/// The pages that stay, and have fewer diagrams of some kind. Either an edit took the command away,
/// or Doxygen passed over it.
std::vector<std::string> findPagesWithFewerDiagrams(const References& oldDrawings,
                                                    const References& newReferences,
                                                    const std::string& newFolder,
                                                    const SourceTree& tree);

/// The first of Doxygen's warnings that tells of a diagram that it passed over; empty if none does.
std::string findSkippedDiagram(std::string_view warnings, const References& newReferences);

} // namespace incmap::inline freshness
