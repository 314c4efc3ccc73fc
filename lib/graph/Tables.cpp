#include "graph/Tables.h"

#include <algorithm>

namespace incmap::inline graph {
namespace {

/// Maps the ids of a table from before a change to after it.
template <typename IdType>
struct Renumbering {
  IdVector<IdType, IdType> newIds; // noId for a row that has gone.

  void apply(IdType& id) const { id = id == noId ? id : newIds[id]; }
  void apply(std::vector<IdType>& ids) const {
    for (IdType& id : ids)
      apply(id);
    std::ranges::sort(ids);
  }
};

/// Most tables were sorted before some rows were added. So those are merged in from the back, in
/// place, as the includes are the largest thing in memory.
template <typename IdType, typename T, typename Key = std::identity>
Renumbering<IdType> sortRows(IdVector<IdType, T>& table, Key key = {}) {
  const auto isBefore = [&](const T& a, const T& b) {
    return std::invoke(key, a) < std::invoke(key, b);
  };
  auto old = static_cast<size_t>(std::ranges::is_sorted_until(table, isBefore) - table.begin());
  std::vector<IdType> order;
  for (size_t row = old; row < table.size(); ++row)
    order.emplace_back(row);
  std::ranges::stable_sort(order, isBefore, [&](IdType id) -> const T& { return table[id]; });
  std::vector<T> added;
  added.reserve(order.size());
  for (const IdType id : order)
    added.push_back(std::move(table[id]));

  Renumbering<IdType> renumbering{IdVector<IdType, IdType>(table.size())};
  while (!added.empty()) {
    const IdType place(old + added.size() - 1);
    if (old > 0 && isBefore(added.back(), table[IdType(old - 1)])) {
      renumbering.newIds[IdType(--old)] = place;
      table[place] = std::move(table[IdType(old)]);
    } else {
      renumbering.newIds[order[added.size() - 1]] = place;
      table[place] = std::move(added.back());
      added.pop_back();
    }
  }
  for (size_t row = 0; row < old; ++row)
    renumbering.newIds[IdType(row)] = IdType(row);
  return renumbering;
}

template <typename IdType, typename T>
Renumbering<IdType> keepRows(IdVector<IdType, T>& table, const IdVector<IdType, bool>& kept) {
  Renumbering<IdType> renumbering{IdVector<IdType, IdType>(table.size())};
  size_t count = 0;
  for (const IdType id : table.ids())
    if (kept[id])
      renumbering.newIds[id] = IdType(count++);
  table.keepOnly(kept);
  return renumbering;
}

template <typename IdType>
void mark(IdVector<IdType, bool>& set, IdType id) {
  if (id != noId)
    set[id] = true;
}

/// `change(table)` returns a Renumbering. Each table is changed once its own references are right.
template <typename Change>
void changeTables(IncludeGraph& graph, Change change) {
  const auto files = change(graph.files);
  for (Include& include : graph.includes) {
    files.apply(include.file);
    files.apply(include.target);
  }
  const auto includes = change(graph.includes);
  for (View& view : graph.views) {
    files.apply(view.file);
    includes.apply(view.includes);
  }
  const auto views = change(graph.views);
  IdVector<FileId, ViewId> usualView(graph.files.size());
  for (ViewId view : graph.usualView) {
    views.apply(view);
    if (view != noId)
      usualView[graph.views[view].file] = view;
  }
  graph.usualView = std::move(usualView);

  const auto builds = change(graph.builds);
  const auto searchPaths = change(graph.searchPaths);
  const auto remarks = change(graph.remarks);
  for (Unit& unit : graph.units) {
    files.apply(unit.source);
    builds.apply(unit.build);
    searchPaths.apply(unit.searchPath);
    views.apply(unit.unusualViews);
    remarks.apply(unit.remarks);
  }
  graph.indexIncludes();
}

} // namespace

void sortTables(IncludeGraph& graph) {
  changeTables(graph, []<typename IdType, typename T>(IdVector<IdType, T>& table) {
    if constexpr (std::is_same_v<T, File>)
      return sortRows(table, &File::path);
    else
      return sortRows(table);
  });
}

void keepOnlyViews(IncludeGraph& graph, const ViewSet& kept) {
  FileSet files(graph.files.size());
  IdVector<IncludeId, bool> includes(graph.includes.size());
  for (const ViewId view : graph.views.ids()) {
    if (!kept[view])
      continue;
    mark(files, graph.views[view].file);
    for (const IncludeId id : graph.views[view].includes) {
      mark(includes, id);
      mark(files, graph.includes[id].target);
    }
  }
  IdVector<BuildId, bool> builds(graph.builds.size());
  IdVector<SearchPathId, bool> searchPaths(graph.searchPaths.size());
  IdVector<RemarkId, bool> remarks(graph.remarks.size());
  for (const Unit& unit : graph.units) {
    mark(files, unit.source);
    mark(builds, unit.build);
    mark(searchPaths, unit.searchPath);
    for (const RemarkId remark : unit.remarks)
      mark(remarks, remark);
  }
  const std::tuple sets(files, includes, kept, builds, searchPaths, remarks);
  changeTables(graph, [&]<typename IdType, typename T>(IdVector<IdType, T>& table) {
    return keepRows(table, std::get<IdVector<IdType, bool>>(sets));
  });
}

} // namespace incmap::inline graph
