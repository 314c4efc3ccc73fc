// Reading.h - Goes through the inputs as Doxygen's preprocessor does: each file alone, with only
// the Doxyfile's macros. Clang evaluates the conditions.
#pragma once

#include "doxygen/Model.h"
#include "scan/FileCache.h"
#include "support/Parallel.h"

namespace incmap {

/// Fills in each file's include list and omissions. Unless the inputs are unknown, also settles
/// which files are documented, listed and drawn.
void readInputs(Model& model, FileCache& files, const Workers& workers);

} // namespace incmap
