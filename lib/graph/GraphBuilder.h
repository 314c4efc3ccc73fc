// GraphBuilder.h - Collects units in any order into one canonical IncludeGraph. Not thread-safe.
#pragma once

#include "graph/IncludeGraph.h"

#include <functional>
#include <map>
#include <unordered_map>

namespace incmap {

/// A unit's particulars, before they are shared with other units.
struct UnitFacts {
  FileId source = noId;
  std::string build;
  uint32_t entry = 0;
  const SearchPath* searchPath = nullptr; // Null if the unit was not scanned.
  std::vector<Remark> remarks = {};
  uint64_t commandHash = 0;
};

/// Ids that the builder hands out are its own; finish() renumbers them.
class GraphBuilder {
public:
  FileId addFile(const std::string& path, uint64_t hash = 0);
  IncludeId addInclude(const Include& include);
  /// `includes` are all that the unit takes, in any order and with repeats.
  void addUnit(const UnitFacts& facts, const std::vector<IncludeId>& includes);
  /// Copies the units for which `wanted`, given the views they reach, is true.
  void addUnitsOf(const IncludeGraph& other,
                  const std::function<bool(const Unit&, const std::vector<ViewId>&)>& wanted = {});

  IncludeGraph finish() &&;

private:
  ViewId addView(const View& view);
  void addUnitWithViews(const UnitFacts& facts, const std::vector<ViewId>& views);

  IncludeGraph graph_;
  std::unordered_map<std::string, FileId> fileIds_;
  std::map<Include, IncludeId> includeIds_;
  std::map<View, ViewId> viewIds_;
  std::map<std::string, BuildId> buildIds_;
  std::map<SearchPath, SearchPathId> searchPathIds_;
  std::map<Remark, RemarkId> remarkIds_;
};

/// Sorts every table and renumbers the references, as IncludeGraph promises.
void sortTables(IncludeGraph& graph);

} // namespace incmap
