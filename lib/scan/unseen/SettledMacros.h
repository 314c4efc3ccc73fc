// SettledMacros.h - Tells the macros that a missing header could define from those it could not.
//
// Any header may define any macro, but a gate that doubted every condition after one missing header
// would be switched off. A macro is settled if something else evidently decides it: the compiler,
// a compile command, or a plain #define in a project file that the unit has read.
#pragma once

#include "commands/CompileCommands.h"
#include "graph/IncludeGraph.h"
#include "source/FileCache.h"

#include <functional>
#include <map>
#include <set>

namespace incmap::inline scan {

bool missesHeader(const Unit& unit, const IncludeGraph& graph);

/// It answers only for the units that miss a header.
class SettledMacros {
public:
  /// `commands` are those of the graph's builds, as far as they are known.
  SettledMacros(const IncludeGraph& graph, const std::vector<CompileCommand>& commands,
                FileCache& files);

  /// A macro of the condition that is not settled; empty if all are.
  std::string openMacroOf(const Condition& condition,
                          const std::function<bool(FileId)>& isRead) const;

private:
  std::set<std::string, std::less<>> ofCommands_;
  std::multimap<std::string_view, FileId> definers_;
};

} // namespace incmap::inline scan
