// Preprocessor.h - Goes through the inputs as Doxygen's preprocessor does.
//
// Doxygen is no compiler. It reads each file alone, knows no macro but those of PREDEFINED and of
// the headers that it happens to find, and lets comments hide directives. Comparing its graphs with
// a compiler's would therefore raise false alarms, so this walks the same lexed directives as the
// scan, but under Doxygen's rules. Clang still evaluates the conditions.
#pragma once

#include "doxygen/config/Settings.h"
#include "doxygen/model/IncludeLists.h"
#include "source/FileCache.h"
#include "support/Parallel.h"

namespace incmap::inline doxygen {

/// Returns the inputs with each one's include list and omissions. Unless the inputs are unknown,
/// it also works out from their comments which are documented, listed and drawn.
IncludeLists preprocessInputs(IncludeLists inputs, const Settings& settings, FileCache& files,
                              const Workers& workers);

} // namespace incmap::inline doxygen
