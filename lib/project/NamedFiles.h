// NamedFiles.h - The files that a user means by a name.
#pragma once

#include "project/ProjectSpec.h"

namespace incmap::inline project {

/// `operand` is a path from the working folder or the root, or the end of just one path in the
/// graph. Throws InputError if it is neither.
FileSet filesNamed(const std::string& operand, const IncludeGraph& graph,
                   const ProjectSpec& project);

/// The same, unless it names a component, a group or a set.
FileSet filesNamed(const std::string& operand, const IncludeGraph& graph,
                   const Ownership& ownership, const ProjectSpec& project);

} // namespace incmap::inline project
