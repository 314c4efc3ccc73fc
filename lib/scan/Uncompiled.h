// Uncompiled.h - Adds the includes that the sources contain but no unit takes.
#pragma once

#include "graph/IncludeGraph.h"
#include "source/FileCache.h"
#include "support/Diagnostic.h"
#include "support/Parallel.h"

namespace incmap {

/// Which targets a computed include, such as `#include TABLE`, is given.
enum class ComputedTargets : uint8_t {
  Compiled, // Those that it has in some unit.
  Defined,  // Also each header that a `#define TABLE` of the project spells out.
};

/// Afterwards the graph has every C and C++ file under the root, and every directive in them.
/// No compiler has resolved the new ones. Each is looked up along the search path of a unit that
/// reaches its file, then along those of all units, then as the end of a project path. In the last
/// two, the file that lies nearest the includer wins, and the include is marked as guessed.
/// A graph that has outside includes gets the directives of those files too.
/// Returns a gap for each file or folder that could not be read.
Diagnostics addUncompiledIncludes(IncludeGraph& graph, FileCache& files, const Workers& workers,
                                  ComputedTargets computed = ComputedTargets::Compiled);

} // namespace incmap
