#include "graph/BatchWalker.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace incmap::inline graph {

BatchWalker::BatchWalker(const IncludeGraph& graph)
    : graph_(graph), firstTarget_{0}, files_(graph.files.size()), unusual_(graph.views.size()),
      reaching_(graph.views.size()) {
  for (const View& view : graph.views) {
    for (const IncludeId id : view.includes)
      if (const FileId target = graph.includes[id].target; target != noId)
        targets_.push_back(target);
    firstTarget_.push_back(static_cast<uint32_t>(targets_.size()));
  }
}

bool BatchWalker::next() {
  for (const ViewId view : views_)
    reaching_[view] = 0;
  views_.clear();
  first_ = end_;
  end_ = std::min(first_ + width, graph_.units.size());
  if (first_ == end_)
    return false;

  std::vector<ViewId> chosen;
  for (const UnitId id : unitsIn(wholeBatch())) {
    const Unit& unit = graph_.units[id];
    for (const ViewId view : unit.unusualViews) {
      if (unusual_[view].units == 0) {
        unusual_[view].next = std::exchange(files_[graph_.views[view].file].unusual, view);
        chosen.push_back(view);
      }
      unusual_[view].units |= maskOf(id);
    }
    if (unit.scanned())
      reach(unit.source, maskOf(id));
  }
  for (size_t at = 0; at < queue_.size();) {
    const FileId file = queue_[at++];
    Mask usual = std::exchange(files_[file].waiting, 0);
    for (ViewId view = files_[file].unusual; view != noId; view = unusual_[view].next) {
      take(view, usual & unusual_[view].units);
      usual &= ~unusual_[view].units;
    }
    take(graph_.usualView[file], usual);
  }

  for (const FileId file : queue_)
    files_[file] = {};
  queue_.clear();
  for (const ViewId view : chosen) {
    files_[graph_.views[view].file] = {};
    unusual_[view] = {};
  }
  return true;
}

void BatchWalker::reach(FileId file, Mask units) {
  FileState& state = files_[file];
  const Mask added = units & ~state.reached;
  if (added == 0)
    return;
  if (state.waiting == 0)
    queue_.push_back(file);
  state.reached |= added;
  state.waiting |= added;
}

void BatchWalker::take(ViewId view, Mask units) {
  if (view == noId || units == 0)
    return;
  if (reaching_[view] == 0)
    views_.push_back(view);
  reaching_[view] |= units;
  for (size_t at = firstTarget_[view.index()]; at < firstTarget_[view.index() + 1]; ++at)
    reach(targets_[at], units);
}

llvm::SmallVector<UnitId, 64> BatchWalker::unitsIn(Mask mask) const {
  llvm::SmallVector<UnitId, 64> units;
  for (; mask != 0; mask &= mask - 1)
    units.emplace_back(first_ + static_cast<size_t>(std::countr_zero(mask)));
  return units;
}

IdVector<ViewId, std::vector<UnitId>> unitsReaching(const IncludeGraph& graph,
                                                    const ViewSet& wanted) {
  IdVector<ViewId, std::vector<UnitId>> units(graph.views.size());
  for (BatchWalker batch(graph); batch.next();)
    for (const ViewId view : batch.views())
      if (wanted[view])
        llvm::append_range(units[view], batch.unitsIn(batch.reaching(view)));
  return units;
}

std::map<IncludeId, std::vector<FileId>>
findSourcesTaking(const IncludeGraph& graph, llvm::function_ref<bool(IncludeId)> isWanted) {
  ViewSet views;
  for (const View& view : graph.views)
    views.add(std::ranges::any_of(view.includes, isWanted));
  const IdVector<ViewId, std::vector<UnitId>> units = unitsReaching(graph, views);
  std::map<IncludeId, std::vector<FileId>> sources;
  for (const ViewId view : graph.views.ids())
    for (const IncludeId id : graph.views[view].includes)
      if (!units[view].empty() && isWanted(id))
        std::ranges::transform(units[view], std::back_inserter(sources[id]),
                               [&](UnitId unit) { return graph.units[unit].source; });
  return sources;
}

UnitSet unitsReachingAny(const IncludeGraph& graph, const FileSet& files) {
  UnitSet units(graph.units.size());
  for (BatchWalker batch(graph); batch.next();) {
    BatchWalker::Mask any = 0;
    for (const ViewId view : batch.views())
      any |= files[graph.views[view].file] ? batch.reaching(view) : 0;
    for (const UnitId unit : batch.unitsIn(any))
      units[unit] = true;
  }
  return units;
}

} // namespace incmap::inline graph
