// Preprocessor.h - Goes through the inputs as Doxygen's preprocessor does: each file alone, with
// only the Doxyfile's macros. Clang evaluates the conditions.
#pragma once

#include "doxygen/model/IncludeLists.h"
#include "source/FileCache.h"
#include "support/Parallel.h"

namespace incmap {

/// Fills in each file's include list and omissions. Unless the inputs are unknown, also settles
/// which files are documented, listed and drawn.
void readInputs(IncludeLists& model, FileCache& files, const Workers& workers);

} // namespace incmap
