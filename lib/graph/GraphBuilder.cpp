#include "graph/GraphBuilder.h"

#include <algorithm>
#include <cassert>

namespace incmap {
namespace {

template <typename IdType, typename T>
IdType intern(std::map<T, IdType>& ids, IdVector<IdType, T>& table, const T& value) {
  const auto [entry, isNew] = ids.try_emplace(value);
  if (isNew)
    entry->second = table.add(value);
  return entry->second;
}

/// Sorts a table, and maps its ids from before that to after.
template <typename IdType>
class Renumbering {
public:
  template <typename T, typename Key = std::identity>
  explicit Renumbering(IdVector<IdType, T>& table, Key key = {}) : newIds_(table.size()) {
    std::vector<IdType> order;
    std::ranges::copy(table.ids(), std::back_inserter(order));
    const auto isBefore = [&](IdType a, IdType b) {
      return std::invoke(key, table[a]) < std::invoke(key, table[b]);
    };
    // Most tables were sorted before some rows were added, which are often in order too.
    const auto added = std::ranges::is_sorted_until(order, isBefore);
    if (!std::ranges::is_sorted(added, order.end(), isBefore))
      std::ranges::stable_sort(added, order.end(), isBefore);
    std::ranges::inplace_merge(order, added, isBefore);
    for (const IdType id : table.ids())
      newIds_[order[id.index()]] = id;

    // In place, as the includes are the largest thing in memory.
    IdVector<IdType, IdType> places = newIds_;
    for (const IdType id : table.ids()) {
      while (places[id] != id) {
        std::swap(table[id], table[places[id]]);
        std::swap(places[id], places[places[id]]);
      }
    }
  }

  void apply(IdType& id) const { id = id == noId ? id : newIds_[id]; }
  void apply(std::vector<IdType>& ids) const {
    for (IdType& id : ids)
      apply(id);
    std::ranges::sort(ids);
  }

private:
  IdVector<IdType, IdType> newIds_;
};

/// While building, a file's usual view is the first one seen, which depends on timing.
void chooseCommonestViews(IncludeGraph& graph) {
  IdVector<ViewId, size_t> uses(graph.views.size());
  UnitWalker walker(graph);
  for (const Unit& unit : graph.units)
    for (const ViewId view : walker.viewsOf(unit))
      ++uses[view];

  IdVector<FileId, ViewId> commonest(graph.files.size());
  for (const ViewId view : graph.views.ids()) {
    ViewId& best = commonest[graph.views[view].file];
    if (best == noId || uses[view] > uses[best])
      best = view;
  }
  for (Unit& unit : graph.units) {
    std::vector<ViewId> unusual;
    for (const ViewId view : walker.viewsOf(unit))
      if (commonest[graph.views[view].file] != view)
        unusual.push_back(view);
    std::ranges::sort(unusual);
    unit.unusualViews = std::move(unusual);
  }
  graph.usualView = std::move(commonest);
}

} // namespace

FileId GraphBuilder::addFile(const std::string& path, uint64_t hash) {
  const auto [entry, isNew] = fileIds_.try_emplace(path, graph_.files.size());
  if (isNew) {
    graph_.files.add({path});
    graph_.usualView.add(noId);
  }
  if (hash != 0)
    graph_.files[entry->second].hash = hash;
  return entry->second;
}

IncludeId GraphBuilder::addInclude(const Include& include) {
  assert(graph_.files.has(include.file));
  assert(include.target == noId || graph_.files.has(include.target));
  return intern(includeIds_, graph_.includes, include);
}

ViewId GraphBuilder::addView(const View& view) {
  ViewId& usual = graph_.usualView[view.file];
  if (usual != noId && graph_.views[usual] == view)
    return usual;
  const ViewId id = intern(viewIds_, graph_.views, view);
  if (usual == noId)
    usual = id;
  return id;
}

void GraphBuilder::addUnit(const UnitFacts& facts, const std::vector<IncludeId>& includes) {
  std::vector<std::pair<FileId, IncludeId>> owned; // noId stands for a file with no includes.
  if (facts.searchPath != nullptr)
    owned.emplace_back(facts.source, noId);
  for (const IncludeId id : includes) {
    const Include& include = graph_.includes[id];
    owned.emplace_back(include.file, id);
    if (include.target != noId)
      owned.emplace_back(include.target, noId);
  }
  std::ranges::sort(owned);
  owned.erase(std::unique(owned.begin(), owned.end()), owned.end());

  std::vector<ViewId> views;
  View view;
  for (size_t next = 0; next < owned.size();) {
    view.file = owned[next].first;
    view.includes.clear();
    for (; next < owned.size() && owned[next].first == view.file; ++next)
      if (owned[next].second != noId)
        view.includes.push_back(owned[next].second);
    views.push_back(addView(view));
  }
  addUnitWithViews(facts, views);
}

void GraphBuilder::addUnitWithViews(const UnitFacts& facts, const std::vector<ViewId>& views) {
  Unit unit;
  unit.source = facts.source;
  unit.build = intern(buildIds_, graph_.builds, facts.build);
  unit.entry = facts.entry;
  unit.commandHash = facts.commandHash;
  if (facts.searchPath != nullptr)
    unit.searchPath = intern(searchPathIds_, graph_.searchPaths, *facts.searchPath);
  for (const Remark& remark : facts.remarks)
    unit.remarks.push_back(intern(remarkIds_, graph_.remarks, remark));
  std::ranges::sort(unit.remarks);
  unit.remarks.erase(std::unique(unit.remarks.begin(), unit.remarks.end()), unit.remarks.end());
  for (const ViewId view : views)
    if (graph_.usualView[graph_.views[view].file] != view)
      unit.unusualViews.push_back(view);
  graph_.units.add(std::move(unit));
}

void GraphBuilder::addUnitsOf(
    const IncludeGraph& other,
    const std::function<bool(const Unit&, const std::vector<ViewId>&)>& wanted) {
  const auto copyFile = [&](FileId file) {
    return file == noId ? noId : addFile(other.files[file].path, other.files[file].hash);
  };
  IdVector<ViewId, ViewId> copiedViews(other.views.size());
  const auto copyView = [&](ViewId id) {
    if (copiedViews[id] != noId)
      return copiedViews[id];
    View view{copyFile(other.views[id].file), {}};
    for (const IncludeId original : other.views[id].includes) {
      Include include = other.includes[original];
      include.file = view.file;
      include.target = copyFile(include.target);
      view.includes.push_back(addInclude(include));
    }
    std::ranges::sort(view.includes);
    return copiedViews[id] = addView(view);
  };

  UnitWalker walker(other);
  for (const Unit& unit : other.units) {
    std::vector<ViewId> views = walker.viewsOf(unit);
    if (wanted && !wanted(unit, views))
      continue;
    std::ranges::transform(views, views.begin(), copyView);
    UnitFacts facts{copyFile(unit.source), other.builds[unit.build], unit.entry};
    facts.searchPath = unit.scanned() ? &other.searchPaths[unit.searchPath] : nullptr;
    facts.commandHash = unit.commandHash;
    for (const RemarkId remark : unit.remarks)
      facts.remarks.push_back(other.remarks[remark]);
    addUnitWithViews(facts, views);
  }
}

IncludeGraph GraphBuilder::finish() && {
  sortTables(graph_);
  chooseCommonestViews(graph_);
  std::ranges::sort(graph_.units);
  return std::move(graph_);
}

void sortTables(IncludeGraph& graph) {
  const Renumbering files(graph.files, &File::path);
  for (Include& include : graph.includes) {
    files.apply(include.file);
    files.apply(include.target);
  }
  const Renumbering includes(graph.includes);
  for (View& view : graph.views) {
    files.apply(view.file);
    includes.apply(view.includes);
  }
  const Renumbering views(graph.views);
  IdVector<FileId, ViewId> usualView(graph.files.size());
  for (ViewId view : graph.usualView) {
    views.apply(view);
    if (view != noId)
      usualView[graph.views[view].file] = view;
  }
  graph.usualView = std::move(usualView);

  const Renumbering builds(graph.builds);
  const Renumbering searchPaths(graph.searchPaths);
  const Renumbering remarks(graph.remarks);
  for (Unit& unit : graph.units) {
    files.apply(unit.source);
    builds.apply(unit.build);
    searchPaths.apply(unit.searchPath);
    views.apply(unit.unusualViews);
    remarks.apply(unit.remarks);
  }
}

} // namespace incmap
