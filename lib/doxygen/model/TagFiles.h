// TagFiles.h - The files of other projects' docs, which graphs link to through TAGFILES.
#pragma once

#include "doxygen/model/IncludeLists.h"
#include "support/Diagnostic.h"
#include "support/files/SourceTree.h"

namespace incmap::inline doxygen {

/// Appends the files that the tag files describe. Returns a note for each that cannot be read.
Diagnostics addTagFiles(IncludeLists& lists, const Settings& settings, const SourceTree& tree);

} // namespace incmap::inline doxygen
