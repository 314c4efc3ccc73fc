// BatchWalker.h - Which units reach each view.
//
// Unfolding one unit after another costs the units times their headers, though nearly all of them
// reach the same headers. So 64 units are unfolded at once, each as one bit of a word that flows
// along the includes.
#pragma once

#include "graph/IncludeGraph.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>

#include <bit>
#include <map>

namespace incmap::inline graph {

class BatchWalker {
public:
  /// Some of the units of the present batch.
  using Mask = uint64_t;

  explicit BatchWalker(const IncludeGraph& graph);

  /// Unfolds the next batch. Returns false if there is none.
  bool next();
  /// The views that any unit of the batch reaches.
  const std::vector<ViewId>& views() const { return views_; }
  Mask reaching(ViewId view) const { return reaching_[view]; }
  /// In order.
  llvm::SmallVector<UnitId, 64> unitsIn(Mask mask) const;
  Mask wholeBatch() const { return ~Mask{0} >> (width - (end_ - first_)); }
  Mask maskOf(UnitId unit) const { return Mask{1} << (unit.index() - first_); }

private:
  static constexpr size_t width = 64;

  struct FileState {
    Mask reached = 0;
    Mask waiting = 0; // Have reached the file, but not yet its includes.
    ViewId unusual;   // The first of a list.
  };
  struct UnusualView {
    Mask units = 0;
    ViewId next;
  };

  void reach(FileId file, Mask units);
  void take(ViewId view, Mask units);

  const IncludeGraph& graph_;
  std::vector<FileId> targets_; // Of one view after another.
  std::vector<uint32_t> firstTarget_;
  size_t first_ = 0;
  size_t end_ = 0;
  IdVector<FileId, FileState> files_;
  IdVector<ViewId, UnusualView> unusual_;
  IdVector<ViewId, Mask> reaching_;
  std::vector<ViewId> views_;
  std::vector<FileId> queue_;
};

using ViewSet = IdVector<ViewId, bool>;
using UnitSet = IdVector<UnitId, bool>;

/// For each of the wanted views, the units that reach it, in order.
IdVector<ViewId, std::vector<UnitId>> unitsReaching(const IncludeGraph& graph,
                                                    const ViewSet& wanted);
/// For each wanted include that some unit takes, the sources of those units.
std::map<IncludeId, std::vector<FileId>>
findSourcesTaking(const IncludeGraph& graph, llvm::function_ref<bool(IncludeId)> isWanted);
/// The units that reach any of the files.
UnitSet unitsReachingAny(const IncludeGraph& graph, const FileSet& files);

} // namespace incmap::inline graph
