// GraphBuilder.h - Collects units in any order into one canonical IncludeGraph. Not thread-safe.
#pragma once

#include "graph/Tables.h"

#include <map>

namespace incmap::inline graph {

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
  GraphBuilder() = default;
  /// Starts with some units of a finished graph, at a cost that is far below adding them.
  /// finish() then drops whatever no unit reaches.
  GraphBuilder(IncludeGraph earlier, const UnitSet& kept);

  FileId addFile(const std::string& path, uint64_t hash = 0);
  IncludeId addInclude(const Include& include);
  /// `includes` are all that the unit takes, in any order and with repeats.
  void addUnit(const UnitFacts& facts, const std::vector<IncludeId>& includes);
  void addUnitsOf(const IncludeGraph& other);

  IncludeGraph finish() &&;

private:
  /// Finds the rows of one table.
  template <typename IdType, typename Key>
  struct Index {
    size_t sortedRows = 0; // Those of the earlier graph.
    std::map<Key, IdType> added = {};

    template <typename Row, typename KeyOf = std::identity>
    IdType intern(IdVector<IdType, Row>& table, const Row& row, KeyOf keyOf = {});
  };

  ViewId addView(const View& view);
  void addUnitWithViews(const UnitFacts& facts, const std::vector<ViewId>& views);

  IncludeGraph graph_;
  bool hasEarlier_ = false;
  IdVector<FileId, View> pending_; // Those of the unit that is being added. The rest have no file.
  Index<FileId, std::string> files_{graph_.files.size()};
  Index<IncludeId, Include> includes_{graph_.includes.size()};
  Index<ViewId, View> views_{graph_.views.size()};
  Index<BuildId, std::string> builds_{graph_.builds.size()};
  Index<SearchPathId, SearchPath> searchPaths_{graph_.searchPaths.size()};
  Index<RemarkId, Remark> remarks_{graph_.remarks.size()};
};

} // namespace incmap::inline graph
