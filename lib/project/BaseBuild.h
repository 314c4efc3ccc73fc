// BaseBuild.h - The build that the base of a change has for itself.
#pragma once

#include "project/State.h"

namespace incmap::inline project {

/// From files that `incmap scan` wrote. Throws InputError if one says that it is of another commit.
SavedGraph loadBaseGraph(const std::vector<std::string>& paths, const std::string& commit,
                         const ProjectSpec& project);

/// Writes the commit's files into a scratch folder, runs the shell command in the root there, and
/// scans the builds that it leaves where today's lie. Throws InputError if the command fails.
SavedGraph configureBase(const std::string& command, const std::string& commit,
                         const ProjectSpec& project, const Services& services);

/// Gives the files of the base's build folders the names that they have in today's.
SavedGraph withBuildsNamed(SavedGraph base, const std::vector<std::string>& todays,
                           const std::string& root);

} // namespace incmap::inline project
