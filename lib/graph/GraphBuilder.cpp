#include "graph/GraphBuilder.h"

#include "support/Collections.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace incmap::inline graph {
namespace {

/// While building, a file's usual view is the first one seen, which depends on timing.
/// Returns the views that any unit reaches.
ViewSet chooseCommonestViews(IncludeGraph& graph) {
  IdVector<ViewId, int> uses(graph.views.size());
  for (BatchWalker batch(graph); batch.next();)
    for (const ViewId view : batch.views())
      uses[view] += std::popcount(batch.reaching(view));

  ViewSet reached;
  IdVector<FileId, ViewId> commonest(graph.files.size());
  for (const ViewId view : graph.views.ids()) {
    reached.add(uses[view] > 0);
    ViewId& best = commonest[graph.views[view].file];
    if (best == noId || uses[view] > uses[best])
      best = view;
  }
  // The walker has done with a batch's units before they are changed.
  for (BatchWalker batch(graph); batch.next();) {
    for (const UnitId unit : batch.unitsIn(batch.wholeBatch()))
      graph.units[unit].unusualViews.clear();
    std::vector<ViewId> unusual = batch.views();
    std::erase_if(unusual, [&](ViewId view) { return commonest[graph.views[view].file] == view; });
    std::ranges::sort(unusual);
    for (const ViewId view : unusual)
      for (const UnitId unit : batch.unitsIn(batch.reaching(view)))
        graph.units[unit].unusualViews.push_back(view);
  }
  graph.usualView = std::move(commonest);
  return reached;
}

} // namespace

template <typename IdType, typename Key>
template <typename Row, typename KeyOf>
IdType GraphBuilder::Index<IdType, Key>::intern(IdVector<IdType, Row>& table, const Row& row,
                                                KeyOf keyOf) {
  const Key& key = std::invoke(keyOf, row);
  const std::span<const Row> sorted(table.begin(), sortedRows);
  if (const auto found = std::ranges::lower_bound(sorted, key, {}, keyOf);
      found != sorted.end() && std::invoke(keyOf, *found) == key)
    return table.idOf(*found);
  const auto [entry, isNew] = added.try_emplace(key);
  if (isNew)
    entry->second = table.add(row);
  return entry->second;
}

GraphBuilder::GraphBuilder(IncludeGraph earlier, const UnitSet& kept)
    : graph_(std::move(earlier)), hasEarlier_(true) {
  graph_.units.keepOnly(kept);
}

FileId GraphBuilder::addFile(const std::string& path, uint64_t hash) {
  const FileId file = files_.intern(graph_.files, File{path}, &File::path);
  if (!graph_.usualView.has(file))
    graph_.usualView.add(noId);
  if (hash != 0)
    graph_.files[file].hash = hash;
  return file;
}

IncludeId GraphBuilder::addInclude(const Include& include) {
  assert(graph_.files.has(include.file));
  assert(include.target == noId || graph_.files.has(include.target));
  return includes_.intern(graph_.includes, include);
}

ViewId GraphBuilder::addView(const View& view) {
  ViewId& usual = graph_.usualView[view.file];
  if (usual != noId && graph_.views[usual] == view)
    return usual;
  const ViewId id = views_.intern(graph_.views, view);
  if (usual == noId)
    usual = id;
  return id;
}

void GraphBuilder::addUnit(const UnitFacts& facts, const std::vector<IncludeId>& includes) {
  // By file, as sorting all of a unit's includes would take a tenth of a scan.
  while (pending_.size() < graph_.files.size())
    pending_.add({});
  std::vector<FileId> files;
  const auto reach = [&](FileId file) -> View& {
    if (std::exchange(pending_[file].file, file) == noId)
      files.push_back(file);
    return pending_[file];
  };
  if (facts.searchPath != nullptr)
    reach(facts.source);
  for (const IncludeId id : includes) {
    const Include& include = graph_.includes[id];
    reach(include.file).includes.push_back(id);
    if (include.target != noId)
      reach(include.target);
  }
  std::ranges::sort(files);

  std::vector<ViewId> views;
  for (const FileId file : files) {
    View& view = pending_[file];
    sortUnique(view.includes);
    views.push_back(addView(view));
    view.file = noId;
    view.includes.clear();
  }
  addUnitWithViews(facts, views);
}

void GraphBuilder::addUnitWithViews(const UnitFacts& facts, const std::vector<ViewId>& views) {
  Unit unit;
  unit.source = facts.source;
  unit.build = builds_.intern(graph_.builds, facts.build);
  unit.entry = facts.entry;
  unit.commandHash = facts.commandHash;
  if (facts.searchPath != nullptr)
    unit.searchPath = searchPaths_.intern(graph_.searchPaths, *facts.searchPath);
  for (const Remark& remark : facts.remarks)
    unit.remarks.push_back(remarks_.intern(graph_.remarks, remark));
  std::ranges::sort(unit.remarks);
  unit.remarks.erase(std::unique(unit.remarks.begin(), unit.remarks.end()), unit.remarks.end());
  for (const ViewId view : views)
    if (graph_.usualView[graph_.views[view].file] != view)
      unit.unusualViews.push_back(view);
  graph_.units.add(std::move(unit));
}

void GraphBuilder::addUnitsOf(const IncludeGraph& other) {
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
  if (const ViewSet reached = chooseCommonestViews(graph_); hasEarlier_)
    keepOnlyViews(graph_, reached);
  std::ranges::sort(graph_.units);
  return std::move(graph_);
}

} // namespace incmap::inline graph
