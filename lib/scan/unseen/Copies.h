// Copies.h - Finds where a build reads copies of the project's files in place of the files.
//
// Rules know a file by its path. A header that is copied into the build folder, or found in another
// checkout through an old -I, belongs to no component, so an include of it would break no rule.
#pragma once

#include "graph/IncludeGraph.h"
#include "source/FileCache.h"
#include "support/Diagnostic.h"

#include <map>

namespace incmap::inline scan {

/// The folders that builds write into, named as the graph names files, inner ones first.
std::vector<std::string> findBuildFolders(const IncludeGraph& graph, const FileSet& inComponent,
                                          FileCache& files);

/// From a file in no component to each project file that it seems to be a copy of.
using Copies = std::multimap<FileId, FileId>;

/// A namesake is a copy if two of these hold: it lies in a build folder, its own folder has the
/// same name, and it has the same content.
Copies findCopies(const IncludeGraph& graph, const FileSet& inComponent,
                  const std::vector<std::string>& buildFolders, FileCache& files);

/// Sets `original` for each source that a build has made from one of the project's, as some do for
/// each kind of processor. Its name starts with the original's, and it has most of the same lines.
/// The same holds for a header beside such sources, if it has another name.
void markGeneratedCopies(IncludeGraph& graph, FileCache& files);

/// A gap for each folder outside the root that has at least half of the components' files, at the
/// same paths, if the build reads any of them there.
Diagnostics findOtherCheckouts(const IncludeGraph& graph, const FileSet& inComponent,
                               const std::vector<std::string>& buildFolders, FileCache& files);

} // namespace incmap::inline scan
