// Uncompiled.h - Adds the includes that the sources contain but no unit takes.
#pragma once

#include "graph/IncludeGraph.h"
#include "scan/uncompiled/Digests.h"
#include "support/Diagnostic.h"
#include "support/Parallel.h"

namespace incmap::inline scan {

/// Which targets a computed include, such as `#include TABLE`, is given.
enum class ComputedTargets : uint8_t {
  Compiled, // Those that it has in some unit.
  Defined,  // Also each header that a `#define TABLE` of the project spells out.
};

struct UncompiledRequest {
  ComputedTargets computed = ComputedTargets::Compiled;
  /// Path patterns. Such a file is read only if a unit reaches it, or a file that is read names it.
  std::vector<std::string> ignore = {};
  std::vector<std::string> thirdPartyHeaders = {}; // As in ScanRequest.
  /// Whether to search a file whose ending is not that of C or C++.
  std::function<bool(std::string_view)> searchesOther = {};
};

/// Afterwards the graph has every C and C++ file under the root, and every directive in those that
/// were read; Resolver.h says how the new ones get their targets. A graph that has outside includes
/// gets the directives of those files too.
/// Returns a gap for each file or folder that could not be read.
Diagnostics addUncompiledIncludes(IncludeGraph& graph, const UncompiledRequest& request,
                                  Digests& digests, FileCache& files, const Workers& workers);

} // namespace incmap::inline scan
