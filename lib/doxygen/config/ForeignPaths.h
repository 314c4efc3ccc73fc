// ForeignPaths.h - Absolute paths into another checkout, such as the author's.
//
// A Doxyfile that a wizard or CMake wrote names its inputs by absolute paths, and so do the titles
// of pages when STRIP_FROM_PATH matches nothing. In a clone such paths lead nowhere, or worse, to
// another copy of the sources. They all start with the folder that was the root there, and that
// folder is found by asking which ending makes most of them exist under the root here.
#pragma once

#include "doxygen/config/Doxyfile.h"

namespace incmap::inline doxygen {

/// On this system or on Windows.
bool isAbsoluteAnywhere(std::string_view path);

/// The leading folder whose place the root takes in most of the paths; empty if there is none.
/// A path that would become the root itself does not count.
std::string findFormerRoot(const std::vector<std::string>& paths, const std::string& root,
                           const SourceTree& tree);

/// Unchanged unless the path is under `formerRoot`.
std::string movedPath(std::string_view path, std::string_view formerRoot, const std::string& root);

/// Unchanged unless its INPUT names another checkout.
Doxyfile movedOntoRoot(Doxyfile doxyfile, const SourceTree& tree);

} // namespace incmap::inline doxygen
