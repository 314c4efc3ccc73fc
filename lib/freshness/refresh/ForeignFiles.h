// ForeignFiles.h - Tells what an earlier run of Doxygen left in a folder from what people put
// there.
//
// A published folder often holds more than Doxygen wrote: CNAME, .nojekyll, a .git folder, older
// versions of the docs. Losing one of those is far worse than keeping a leftover, so a file goes
// only if it is recognisably Doxygen's.
#pragma once

#include "doxygen/output/HtmlFolder.h"

namespace incmap {

/// What the old folder has and the new one lacks.
struct Leftovers {
  std::vector<std::string> foreign; // Files and whole folders, relative to the html folder.
  size_t doxygens = 0;
};

/// `docs` are those in the old folder.
Leftovers findLeftovers(const std::string& oldFolder, const std::string& newFolder,
                        const PublishedDocs& docs, const SourceTree& tree);

/// Gives a file, or all in a folder, a second name. The original is not touched.
void carryOver(const std::string& from, const std::string& to);

} // namespace incmap
