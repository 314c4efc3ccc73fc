// OwnPlaces.h - Extends trust (support/files/Trust.h) to what lies outside the checkout.
//
// Builds and docs are often made beside the sources, and a configuration may name them there. But a
// stranger's configuration may name anything. A stranger cannot write outside the checkout, so a
// place there is trusted if what it holds shows that it was made from this checkout.
#pragma once

#include "support/files/SourceTree.h"

namespace incmap::inline project {

/// For a path that the user named. The checkout cannot redirect that trust with a symlink.
void trustNamedPath(const std::string& path, const SourceTree& tree);
/// The same for a database or its folder. A folder that holds the checkout is no mere build folder,
/// so of that only the database is trusted.
void trustNamedBuild(const std::string& path, const SourceTree& tree);

/// A database, or its folder. The whole folder is trusted, as it holds the response files.
void trustIfOwnBuild(const std::string& path, const SourceTree& tree);
/// An html folder, the folder above it, or one graph. Most of the files that it is about must have
/// a namesake under the root.
void trustIfOwnDocs(const std::string& path, const std::string& root, const SourceTree& tree);
void trustIfOwnDoxyfile(const std::string& path, const std::string& root, const SourceTree& tree);

} // namespace incmap::inline project
