// DoxyfileSearch.h - Finds a project's Doxyfiles, and the folders that Doxygen may have run in.
//
// Relative paths in a Doxyfile start at the folder in which Doxygen ran, which the file does not
// record. Some projects run it beside the Doxyfile and others at their root, so each is tried.
// A reading that leaves the root is a last resort: the sources to check are those under the root,
// and any other checkout that happens to agree with the docs proves nothing about them.
#pragma once

#include "doxygen/config/Doxyfile.h"

namespace incmap::inline doxygen {

/// The Doxyfiles, by their names or their keys, in the root and up to two folders below it.
std::vector<std::string> findDoxyfiles(const std::string& root, const SourceTree& tree);

/// The Doxyfile as read from each folder that Doxygen may have run in, likeliest first. Throws
/// InputError if the file cannot be read from any.
std::vector<Doxyfile> readFromEachFolder(const std::string& path, const std::string& root,
                                         const SourceTree& tree);

/// Where the Doxyfile has Doxygen write its pages.
std::string htmlFolderOf(const Doxyfile& doxyfile);

} // namespace incmap::inline doxygen
