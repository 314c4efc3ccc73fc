// BranchDocs.h - Finds docs that are kept in git and not in the working tree.
#pragma once

#include "project/GitView.h"

namespace incmap::inline project {

/// As GitView::mount(), but goes on down to the html folder. Throws InputError, listing them, if
/// there are several.
std::string mountDocs(const std::string& path, const std::string& folder, const std::string& root,
                      GitView& git);

/// Mounts the docs of a branch that has a usual name for them. Empty if there is none.
std::string discoverBranchDocs(const std::string& root, GitView& git);

} // namespace incmap::inline project
